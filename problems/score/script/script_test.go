package script_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/score/script"
)

func run(source string) (float64, error) {
	parsed, err := script.Parse(source)
	if err != nil {
		return 0, err
	}
	variables := script.Variables{"s": 12.5}
	err = parsed.Run(variables)
	return variables["x"], err
}

func TestExpressions(t *testing.T) {
	for source, want := range map[string]float64{
		"7/2": 3, "-7/2": -3, "-7%2": -1, "@s*2": 25, "@s/1": 12, "@s%5": 2.5, "@unset": 0,
		"1+2*3": 7, "10-3-2": 5, "2*3/4": 1, "2*-3": -6, "(1 < 2)*10": 10,
		"6 and 3": 2, "(6 and 3)": 1, "6 or 3 xor 1 and 3": 6, "(not 0)": 1, "(0 or 5)": 1, "(not 1 == 2)": 1,
		"@s or 0": 12, "4294967297 or 0": 1, "2147483648 or 0": -2147483648, "-1 xor 1": -2,
		"min(3, 1+1) + max(4, 5) * abs(-2)": 12, "AC + WA*10 + UNAC*100 + TLE*1000 + MLE*10000": 43221,
		"(1 <= 1) + (1 >= 2) + (1 != 2) + (2 > 1)": 3,
		// NoldOJ refuses these, and each can mean only one thing.
		"1.5": 1.5, "1 < 2": 1, "not 0": 1, "(6 xor 3)": 0, "--1": 1, "((1+2)*2)": 6,
	} {
		if got, err := run("@x = " + source + ";"); err != nil || got != want {
			t.Errorf("%s = %v, %v; want %v", source, got, err, want)
		}
	}
}

func TestStatements(t *testing.T) {
	for source, want := range map[string]float64{
		"":                                      0,
		"if 2 and 1; then @x = 1; fi":           1,
		"if (1+2)*2 > 5; then @x = 1; fi;":      1,
		"if 0; then @x = 1/0; else @x = 2; fi":  2,
		"if 0; then @motif = 1; fi @x = 3;":     3,
		"\ufeff@x\r\n=\r\n4; # a comment\n# fi": 4,
		"if 1; then if 0; then @x = 1; else @x = 5; fi else @x = 6; fi":           5,
		strings.Repeat("if 1; then ", 100) + "@x=7;" + strings.Repeat("fi ", 100): 7,
		"@x = 0" + strings.Repeat("+1", 400_000) + ";":                            400_000,
	} {
		if got, err := run(source); err != nil || got != want {
			t.Errorf("%.60q leaves %v, %v; want %v", source, got, err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		"@x = 1":                           `line 1, column 7: expected ";", found the end of the script`,
		"@x = 1;\n  x = 2;":                `line 2, column 3: expected an assignment to an @variable or "if", found "x"`,
		"if 1; then @x = 1;":               `line 1, column 19: expected "fi"`,
		"if 1 then fi":                     `line 1, column 6: expected ";", found "then"`,
		"if 0; then @x = ; fi":             "line 1, column 17: expected a number",
		"@x = 1; fi":                       `line 1, column 9: "fi" has no "if" before it`,
		"@x = ac;":                         `line 1, column 6: expected a number`,
		"@x = (1 < 2 < 3);":                `line 1, column 13: expected ")", found "<"`,
		"@x = min(1);":                     `line 1, column 11: expected ","`,
		"# я\n@x = 1；":                     `line 2, column 7: expected ";", found "；"`,
		"@x = 1;\r\n@x = 5 % @zero;":       "line 2, column 8: division by zero",
		"@x = (0 and 1/0);":                "line 1, column 14: division by zero",
		"@x=" + strings.Repeat("9", 400):   "is too large",
		"@x=" + strings.Repeat("(", 1e5):   "line 1, column 104: this is nested more than 100 deep",
		strings.Repeat("if 1; then ", 101): "nested more than 100 deep",
		strings.Repeat(" ", 1<<20+1):       "longer than 1 MiB",

		"@x = 9;" + strings.Repeat("@x = @x * @x;", 10): "the result is too large",
	} {
		if _, err := run(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", source, err, want)
		}
	}
}

// arithmetic makes an expression with no more parentheses than its precedence needs, and works out its value.
func arithmetic(random *rand.Rand, depth int) (source string, value int64, precedence int) {
	if depth == 0 {
		value = random.Int64N(19) - 9
		return fmt.Sprint(value), value, 3
	}
	left, a, leftPrecedence := arithmetic(random, random.IntN(depth))
	right, b, rightPrecedence := arithmetic(random, random.IntN(depth))
	operator := "+-*/%"[random.IntN(5)]
	switch precedence = 2; {
	case operator == '*':
		value = a * b
	case operator == '/' && b != 0:
		value = a / b
	case operator == '%' && b != 0:
		value = a % b
	case operator == '+':
		value, precedence = a+b, 1
	default:
		operator, value, precedence = '-', a-b, 1
	}
	if leftPrecedence < precedence {
		left = "(" + left + ")"
	}
	if rightPrecedence <= precedence {
		right = "(" + right + ")"
	}
	return left + string(operator) + right, value, precedence
}

func TestArithmeticAgreesWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		source, want, _ := arithmetic(random, 4)
		if got, err := run("@x=" + source + ";"); err != nil || got != float64(want) {
			t.Fatalf("%s = %v, %v; want %d", source, got, err, want)
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add("if not @s == AC or (1 xor 0); then @x = min(@s, 2.5) % -3; else @x = abs(6 and 3) / 2; fi; # end")
	f.Add("@x = ((;\n\xff fi")
	f.Fuzz(func(t *testing.T, source string) {
		value, err := run(source)
		failure, placed := errors.AsType[*script.Error](err)
		switch {
		case err == nil && (math.IsNaN(value) || math.IsInf(value, 0)):
			t.Errorf("the result is %v", value)
		case err == nil:
		case !placed || failure.Line < 1 || failure.Line > 1+strings.Count(source, "\n") || failure.Column < 1 || failure.Column > 1+len(source):
			t.Errorf("the error has no place in the script: %v", err)
		}
	})
}
