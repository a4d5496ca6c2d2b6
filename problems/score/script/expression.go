package script

import (
	"math"
	"slices"
	"strconv"
)

// An operation gives operators their meaning, which for and, or and xor depends on the context.
type operation func(operator string, a, b float64) float64

func (p *parser) expression(meaning operation) expression {
	and := func() expression { return p.chain(p.negation, meaning, "and") }
	xor := func() expression { return p.chain(and, meaning, "xor") }
	return p.chain(xor, meaning, "or")
}

// chain reads operands joined by operators of one precedence, which group to the left.
func (p *parser) chain(operand func() expression, apply operation, operators ...string) expression {
	type step struct {
		operator token
		operand  expression
	}
	first := operand()
	var steps []step
	for slices.Contains(operators, p.token.text) {
		operator := p.advance()
		steps = append(steps, step{operator, operand()})
	}
	if steps == nil {
		return first
	}
	return func(m *machine) float64 {
		value := first(m)
		for _, s := range steps {
			value = m.apply(apply, s.operator, value, s.operand(m))
		}
		return value
	}
}

func (p *parser) negation() expression {
	if !p.accept("not") {
		return p.comparison()
	}
	defer p.nest(&p.operands)()
	operand := p.negation()
	return func(m *machine) float64 { return truth(operand(m) == 0) }
}

// comparison takes one operator at most, since 1 < @a < 3 would not mean what it seems to.
func (p *parser) comparison() expression {
	left := p.sum()
	if !slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, p.token.text) {
		return left
	}
	operator := p.advance().text
	right := p.sum()
	return func(m *machine) float64 { return truth(compare(operator, left(m), right(m))) }
}

func (p *parser) sum() expression {
	product := func() expression { return p.chain(p.signed, arithmetic, "*", "/", "%") }
	return p.chain(product, arithmetic, "+", "-")
}

func (p *parser) signed() expression {
	sign := 1.0
	for p.token.text == "+" || p.token.text == "-" {
		if p.advance().text == "-" {
			sign = -sign
		}
	}
	operand := p.operand()
	return func(m *machine) float64 { return sign * operand(m) }
}

func (p *parser) operand() expression {
	switch t := p.token; t.kind {
	case variable:
		name := p.advance().text[1:]
		p.script.reads[name] = true
		return func(m *machine) float64 { return m.variables[name] }
	case number:
		value, err := strconv.ParseFloat(t.text, 64)
		if err != nil {
			p.fail("the number %s is too large", t)
		}
		return p.constant(value)
	}
	switch p.token.text {
	case "AC":
		return p.constant(AC)
	case "WA", "UNAC":
		return p.constant(WA)
	case "TLE":
		return p.constant(TLE)
	case "MLE":
		return p.constant(MLE)
	case "(":
		return p.arguments(1)[0]
	case "abs":
		p.advance()
		args := p.arguments(1)
		return func(m *machine) float64 { return math.Abs(args[0](m)) }
	case "min":
		return p.call(math.Min)
	case "max":
		return p.call(math.Max)
	}
	p.fail("expected a number, an @variable, AC, WA, TLE, MLE, min, max or abs, found %s", p.token)
	return nil
}

func (p *parser) constant(value float64) expression {
	p.advance()
	return func(*machine) float64 { return value }
}

func (p *parser) call(function func(a, b float64) float64) expression {
	p.advance()
	args := p.arguments(2)
	return func(m *machine) float64 { return function(args[0](m), args[1](m)) }
}

func (p *parser) arguments(count int) []expression {
	defer p.nest(&p.operands)()
	p.expect("(")
	args := []expression{p.expression(logical)}
	for len(args) < count {
		p.expect(",")
		args = append(args, p.expression(logical))
	}
	p.expect(")")
	return args
}
