package script

import "math"

// The parser turns a script into functions over a machine.
type (
	statement  func(*machine)
	expression func(*machine) float64
)

// A machine keeps its first failure and runs on, which is harmless in a language without loops.
type machine struct {
	variables Variables
	failure   *Error
}

func (m *machine) apply(meaning operation, operator token, a, b float64) float64 {
	value := meaning(operator.text, a, b)
	if m.failure == nil && (math.IsNaN(value) || math.IsInf(value, 0)) {
		m.failure = &Error{operator.at, "the result is too large"}
		if b == 0 {
			m.failure.Problem = "division by zero"
		}
	}
	return value
}

func arithmetic(operator string, a, b float64) float64 {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return math.Trunc(a / b)
	}
	return math.Mod(a, b)
}

func compare(operator string, a, b float64) bool {
	switch operator {
	case "==":
		return a == b
	case "!=":
		return a != b
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	}
	return a >= b
}

func logical(operator string, a, b float64) float64 {
	return bitwise(operator, truth(a != 0), truth(b != 0))
}

func bitwise(operator string, a, b float64) float64 {
	switch operator {
	case "and":
		return float64(bits(a) & bits(b))
	case "or":
		return float64(bits(a) | bits(b))
	}
	return float64(bits(a) ^ bits(b))
}

// bits wraps a number into 32 bits, as JavaScript does.
func bits(value float64) int32 {
	return int32(int64(math.Mod(value, 1<<32)))
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
