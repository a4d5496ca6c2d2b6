package check_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/sandbox"
)

func source(language string, protocol problems.Protocol, code string) problems.Program {
	return problems.Program{Language: language, Protocol: protocol, Files: []sandbox.File{{Content: sandbox.Text(code)}}}
}

// outcome runs a checker, and puts all that came of it into one line.
func outcome(t *testing.T, program problems.Program, a check.Attempt) string {
	t.Helper()
	checker, err := check.Compile(t.Context(), languagetest.Builder(t), program)
	if err != nil {
		return describe(check.Judgement{}, err)
	}
	return describe(checker.Check(t.Context(), a))
}

func describe(j check.Judgement, err error) string {
	text := fmt.Sprintf("%s %g", j.Status(), j.Credit)
	if j.Points != nil {
		text += fmt.Sprintf(" =%g", *j.Points)
	}
	if j.Message != "" {
		text += " " + j.Message
	}
	if err != nil {
		text = "SE " + err.Error()
	}
	if j.JudgeMessage != "" {
		text += " [" + j.JudgeMessage + "]"
	}
	return text
}

// expect takes "…" in want for any text.
func expect(t *testing.T, name, got, want string) {
	t.Helper()
	start, end, open := strings.Cut(want, "…")
	if got != want && (!open || !strings.HasPrefix(got, start) || !strings.HasSuffix(got, end)) {
		t.Errorf("%s\n got %.400s\nwant %s", name, got, want)
	}
}

func sample() check.Attempt {
	return check.Attempt{Input: sandbox.Text("in\n"), Output: sandbox.Text("out\r\n\xff"), Expected: sandbox.Text("\ufeffответ")}
}

func TestJavaScriptCheckers(t *testing.T) {
	for code, want := range map[string]string{
		`return true`:               "AC 1",
		`return 1 // a comment`:     "AC 1",
		`return "AC"`:               "AC 1",
		`return false`:              "WA 0",
		`return "WA"`:               "WA 0",
		`return "ac"`:               `WA 0 [the checker returned "ac", which is not…]`,
		`return 2`:                  "WA 0 [the checker returned 2,…]",
		`return [1]`:                "WA 0 [the checker returned an object without a score,…]",
		`const forgot = true`:       "WA 0 [the checker returned undefined,…]",
		`sloppy = 1; return sloppy`: "AC 1",
		`function check() { return true } if (!check()) return true`:       "WA 0 […]",
		`let answer = 1, fs = 0; return answer`:                            "AC 1",
		`return {score: 0.25, message: [stdin, stdout, answer].join("|")}`: "PARTIAL 0.25 in\n|out\n\uFFFD|ответ",

		`function check(i, o, a) { return i === "in\n" }`:                         "AC 1",
		"\ufeff#!/usr/bin/node\r\n'use strict';\r\nconst check = () => 0":         "WA 0",
		`module.exports = {check: () => ({score: 1, message: 7})}`:                "AC 1 7",
		`function check() { console.log("a"); console.log({b: 1}); return true }`: "AC 1 [a\n{ b: 1 }]",
		`function check() { console.log('{"value": true}'); return false }`:       `WA 0 [{"value": true}]`,
		`function check() { setInterval(() => {}, 1000); return true }`:           "AC 1",
		`var f; function f() {} function check() { return true }`:                 "AC 1",
		`function check() {}`:                          "SE the checker failed: check returned undefined,…",
		`function check() { return 0.5 }`:              "SE the checker failed: check returned 0.5,…",
		`function check() { return {score: 1.5} }`:     "SE the checker failed: check returned the score 1.5,…",
		`function check() { return {score: NaN} }`:     "SE the checker failed: check returned the score NaN,…",
		`async function check() { return true }`:       "SE the checker failed: check returned a Promise,…",
		"console.log(1);\n\nreturn JSON.parse(stdout)": "SE the checker failed at line 3: SyntaxError…[1]",
		"function check() {\n  null.x\n}":              "SE the checker failed at line 2: TypeError…",
		"\nlet x = ;":                                  "SE the checker failed at line 2: …",
		`throw "no"`:                                   "SE the checker failed: no",
		`process.exit(0)`:                              "SE the checker failed: it exited…",
	} {
		expect(t, code, outcome(t, source("js", problems.Script, code), sample()), want)
	}
}

func TestPythonCheckers(t *testing.T) {
	const def = "def check(stdin, stdout, answer):\n    "
	for code, want := range map[string]string{
		def + "return True":  "AC 1",
		def + "return 1":     "AC 1",
		def + "return 'AC'":  "AC 1",
		def + "return False": "WA 0",
		def + "return 0":     "WA 0",
		def + "return {'score': 0.25, 'message': '|'.join([stdin, stdout, answer])}":             "PARTIAL 0.25 in\n|out\n\uFFFD|ответ",
		def + "from fractions import Fraction; return {'score': Fraction(1, 2), 'message': [1]}": "PARTIAL 0.5 [1]",
		def + "return {'score': True, 'message': '\\ud800'}":                                     "AC 1 \uFFFD",
		def + "print('{\"value\": true}'); return 'WA'":                                          `WA 0 [{"value": true}]`,
		def + "return True\nif __name__ == '__main__':\n    1 / 0":                               "AC 1",

		def + "pass":                            "SE the checker failed: check returned None,…",
		def + "return 10**400":                  "SE the checker failed…",
		def + "return {'score': float('nan')}":  "SE the checker failed: check returned {'score': nan},…",
		def + "return {'score': -1}":            "SE the checker failed: check returned {'score': -1},…",
		def + "print('so far')\n    int(stdin)": "SE the checker failed at line 3: ValueError: invalid literal…[so far]",
		def + "import json; json.loads(stdin)":  "SE the checker failed at line 2: JSONDecodeError…",
		def + "assert not stdin":                "SE the checker failed at line 2: AssertionError",
		def + "raise SystemExit(0)":             "SE the checker failed at line 2: SystemExit: 0",
		def + "return (":                        "SE the checker failed at line 2: …",
		"def chekc(): pass":                     "SE the checker failed: it does not define check(stdin, stdout, answer)",
	} {
		expect(t, code, outcome(t, source("python", problems.Script, code), sample()), want)
	}
}

func TestScriptsWithModules(t *testing.T) {
	for language, files := range map[string][]string{
		"python":     {"helper.py", "ok = True", "My-Checker.PY", "from helper import ok\ncheck = lambda *_: ok"},
		"javascript": {"helper.js", "exports.ok = true", "spj.js", "return require('./helper').ok"},
	} {
		program := problems.Program{Language: language, Entry: files[2], Files: []sandbox.File{
			{Name: files[0], Content: sandbox.Text(files[1])}, {Name: files[2], Content: sandbox.Text(files[3])},
		}}
		expect(t, language, outcome(t, program, sample()), "AC 1")
	}
	expect(t, "C", outcome(t, source("c", problems.Script, ""), sample()), "SE a checker in C needs a protocol: kattis or testlib")
}

func TestScriptErrorHasItsLine(t *testing.T) {
	_, err := check.Compile(t.Context(), languagetest.Builder(t), source("python", problems.Script, "\n\n)"))
	if failure, ok := errors.AsType[*check.ScriptError](err); !ok || failure.Line != 3 {
		t.Errorf("got %v", err)
	}
}

func TestNothingSurvivesACall(t *testing.T) {
	const code = "globalThis.calls = (globalThis.calls ?? 0) + 1; return calls"
	checker, err := check.Compile(t.Context(), languagetest.Builder(t), source("js", problems.Script, code))
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		expect(t, code, describe(checker.Check(t.Context(), sample())), "AC 1")
	}
}

func TestSlowScripts(t *testing.T) {
	for language, code := range map[string]string{"js": "for (;;) {}", "python": "while True: pass"} {
		program := source(language, problems.Script, code)
		program.Time = 10 * time.Millisecond
		expect(t, language, outcome(t, program, sample()), "SE the checker passed its time limit")

		flood := sample()
		flood.Output = repeated("1 ", "")
		expect(t, language+" on a flood", outcome(t, program, flood), "WA 0 the output is far too long: 2000000 bytes […]")
	}
}

func TestAFloodCanBeJudgedAndQuoted(t *testing.T) {
	flood := sample()
	flood.Output = repeated("1234567 \x00\xff", "")
	for language, code := range map[string]string{
		"js":     "console.log(stdout); return {score: 0, message: stdout}",
		"python": "def check(_, stdout, __):\n print(stdout); return {'score': 0, 'message': stdout}",
	} {
		program := source(language, problems.Script, code)
		program.Time = 10 * time.Second
		got := outcome(t, program, flood)
		if expect(t, language, got, "WA 0 1234567 …[the rest was cut]]"); len(got) > 200<<10 {
			t.Errorf("%s: the judgement has %d bytes", language, len(got))
		}
	}
}

func BenchmarkScript(b *testing.B) {
	for language, code := range map[string]string{
		"javascript": `const bag = (text) => text.trim().split(/\s+/).sort().join(); return bag(stdout) === bag(answer);`,
		"python":     "def check(stdin, stdout, answer):\n    return sorted(stdout.split()) == sorted(answer.split())",
	} {
		b.Run(language, func(b *testing.B) {
			checker, err := check.Compile(b.Context(), languagetest.Builder(b), source(language, problems.Script, code))
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if judgement, err := checker.Check(b.Context(), attempt("3 1 2\n", "1 2 3\n")); err != nil || judgement.Credit != 1 {
					b.Fatal(judgement, err)
				}
			}
		})
	}
}
