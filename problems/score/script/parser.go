package script

import (
	"fmt"
	"strings"
)

// Limits on a script, far above what scoring needs.
const (
	maxBytes = 1 << 20
	maxDepth = 100
)

// Parse checks a whole script, branches that will not be taken included. Its error is an *Error.
func Parse(source string) (*Script, error) {
	start := Position{Line: 1, Column: 1}
	if len(source) > maxBytes {
		return nil, &Error{start, "the script is longer than 1 MiB"}
	}
	p := parser{
		lexer:  lexer{rest: strings.TrimPrefix(source, "\ufeff"), at: start},
		script: &Script{reads: map[string]bool{}, writes: map[string]bool{}},
	}
	p.advance()
	p.script.body = p.block()
	if p.token.kind != end {
		p.fail("%s has no \"if\" before it", p.token)
	}
	if p.failure != nil {
		return nil, p.failure
	}
	return p.script, nil
}

// A parser keeps its first failure and then sees only the end of the script, so that every rule returns at once.
type parser struct {
	lexer   lexer
	token   token
	script  *Script
	failure *Error

	branches, operands int // how deeply each is nested
}

func (p *parser) advance() token {
	passed := p.token
	if p.failure == nil {
		p.token = p.lexer.next()
	}
	return passed
}

func (p *parser) fail(format string, args ...any) {
	if p.failure == nil {
		p.failure = &Error{p.token.at, fmt.Sprintf(format, args...)}
	}
	p.token = token{kind: end}
}

func (p *parser) accept(text string) bool {
	if p.token.text != text {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail("expected %q, found %s", text, p.token)
	}
}

// nest goes one level deeper, and returns the way back.
func (p *parser) nest(depth *int) (leave func()) {
	if *depth++; *depth > maxDepth {
		p.fail("this is nested more than %d deep", maxDepth)
	}
	return func() { *depth-- }
}

func (p *parser) block() statement {
	var statements []statement
	for p.token.kind != end && p.token.text != "else" && p.token.text != "fi" {
		switch {
		case p.token.kind == variable:
			statements = append(statements, p.assignment())
		case p.token.text == "if":
			statements = append(statements, p.branch())
		default:
			p.fail("expected an assignment to an @variable or \"if\", found %s", p.token)
		}
	}
	return func(m *machine) {
		for _, s := range statements {
			s(m)
		}
	}
}

func (p *parser) assignment() statement {
	name := p.advance().text[1:]
	p.script.writes[name] = true
	p.expect("=")
	value := p.expression(bitwise)
	p.expect(";")
	return func(m *machine) { m.variables[name] = value(m) }
}

func (p *parser) branch() statement {
	defer p.nest(&p.branches)()
	p.expect("if")
	condition := p.expression(logical)
	p.expect(";")
	p.expect("then")
	yes, no := p.block(), statement(func(*machine) {})
	if p.accept("else") {
		no = p.block()
	}
	p.expect("fi")
	p.accept(";")
	return func(m *machine) {
		if condition(m) != 0 {
			yes(m)
		} else {
			no(m)
		}
	}
}
