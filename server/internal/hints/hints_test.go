package hints

import (
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

func TestWhichRepliesAreSolutions(t *testing.T) {
	const code = "a = input()\nb = input()\ntotal = a + b\nif total:\nprint(total * 1)\n"
	for reply, want := range map[string]bool{
		"`input()` gives text, so `total = a + b` joins strings. What does `int()` do?":   false,
		"Look at:\n```python\ntotal = a + b\n```\nWhat type is a?":                        false,
		"Expected:\n```\n30\n```\nYou printed (as text) 1020; why?":                       false,
		"Try `print(type(a))` to see what you have.":                                      false,
		"Your function should return a value; for now it prints. See `print(total * 1)`.": false,
		"if the input is empty, think of this:\nreturn to line 2 and ask what b holds.":   false,
		"Функция input() возвращает строку.\nЧто делает оператор + со строками?":          false,
		"```python\na = int(input())\nb = int(input())\n```":                              true,
		"Here you go:\na = int(input())\nb = int(input())\nprint(a + b)":                  true,
		"Just write `print(int(a) + int(b))`.":                                            true,
		"Just write print(int(input()) + int(input())) and you are done.":                 true,
		"```print(sum(map(int, open(0))))```":                                             true,
		"Use `a = int(input())` and then `b = int(input())`.":                             true,
		"Use `return a + b`.": true,
		"~~~\n#include <stdio.h>\nint main() {\n  long a, b;\n}":                             true,
		"int a, b;\nstd::cin >> a >> b;\nstd::cout << a + b;":                                true,
		"```\na = input()\nb = input()\ntotal = a + b\nif total:\n    print(total * 1)\n```": true,
		"x: int = int(a)\ny: int = int(b)":                                                   true,
		"1. `x = int(a)`\n2. `y = int(b)`":                                                   true,
	} {
		if solves(reply, code, code+"30\n1020") != want {
			t.Errorf("%q: want %t", reply, want)
		}
	}
}

func TestFactsShowWhereLongTextsGoWrong(t *testing.T) {
	same := strings.Repeat("строка\n", 5000)
	material := Facts{
		Source: api.Source{Language: "python", Code: strings.Repeat("#", 100_000)},
		Verdict: verdict.Verdict{Status: verdict.WrongAnswer, Cases: []verdict.Case{
			{Status: verdict.WrongAnswer, Hidden: true, Input: "SECRET"},
			{Status: verdict.WrongAnswer, Input: same, Expected: same + "RIGHT", Stdout: same + "WRONG", Stderr: same + "LastError", JudgeMessage: "SECRET"},
		}},
	}.material()
	for _, part := range []string{"RIGHT", "WRONG", "LastError"} {
		if !strings.Contains(material, part) {
			t.Errorf("%s is missing", part)
		}
	}
	if strings.Contains(material, "SECRET") || len(material) > 12_000 {
		t.Errorf("sent %d bytes: %s", len(material), material)
	}
}
