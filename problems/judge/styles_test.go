package judge_test

import (
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

func TestFunctionStyles(t *testing.T) {
	const (
		sub   = "def _helper(): pass\ndef sub(a, b): return a - b\nif __name__ == '__main__': print('main')"
		subJS = "function _helper() {}\nconst sub = (a, b = 0) => a - b"
	)
	j := judgetest.New(t)
	for _, tc := range []struct {
		name, language, code string
		style                problems.Style
		tests                []string
	}{
		{"arguments", "python", sub, problems.Arguments, []string{
			"9\n2", "7", "b = 9\na = 2", "-7", "p = 9\nq = 2\nr = 1", "7", "date(2020, 1, 3)\ndate(2020, 1, 1)", "2 days, 0:00:00"}},
		{"a parameter of the solution's own", "python", "def sub(a, k=1, b=0, memo=None): return k * a - b", problems.Arguments, []string{"b = 9\na = 2", "-7"}},
		{"and in JavaScript", "javascript", "function sub(a, k = 1, b = 0, memo = {}) { return k * a - b }", problems.Arguments, []string{"b = 9\na = 2", "-7"}},
		{"none is not printed", "python", "def f(*all): print(all)", problems.Arguments, []string{"'a'\n[1,\n2]", "('a', [1, 2])"}},
		{"code shares __main__", "python", "class A: pass\n_n = 1", problems.Code, []string{
			"print(A, _n)", "<class '__main__.A'> 1", "_n", "", "import os, sys; print(os.listdir(), sys.argv)", "['main.py'] ['main.py']"}},
		{"function", "python", "def twice(x): return 2 * x", problems.Function, []string{
			"4", "8", "twice(4)", "8", "x = twice(1)\nprint(Counter([x]))", "Counter({2: 1})", "x = 'a'", "aa"}},
		{"auto sees code", "python", "class A:\n n = 1\nA.m = 2", problems.Auto, []string{"print(A.n)", "1", "", ""}},
		{"auto sees input", "python", "def f(x): return x\nprint(len(input()))", problems.Auto, []string{"f(12)", "5", "n = 4", "5"}},
		{"auto sees data", "python", "print('hi')", problems.Auto, []string{"4", "hi", "", "hi"}},
		{"auto sees arguments", "python", "def sub(a, b): return a - b", problems.Auto, []string{"9\n2", "7"}},
		{"JavaScript arguments", "javascript", subJS, problems.Arguments, []string{"9\n2\n", "7", "b = 9;\na = 2", "-7", "[\n5]\nTrue", "4"}},
		{"JavaScript code", "javascript", "import fs from 'fs'\n" + subJS + " // done", problems.Code, []string{"console.log(sub(3, 1), typeof fs)", "2 object"}},
		{"JavaScript function", "javascript", "async function pair(a) { return [a, a] }", problems.Function, []string{
			"'f(x)'", "[ 'f(x)', 'f(x)' ]", "pair(1).then(console.log)", "[ 1, 1 ]"}},
	} {
		for _, engine := range []verdict.Engine{verdict.Wasm, verdict.Native} {
			t.Run(tc.name+" on "+string(engine), func(t *testing.T) {
				t.Parallel()
				p := pairs(tc.style, tc.tests...)
				p.Engine = engine
				expect(t, j.Run(t.Context(), against(p, program(tc.language, tc.code))), strings.Repeat("AC ", len(p.Tests)))
			})
		}
	}
}

func TestATracebackShowsTheTestAndTheSolutionAlone(t *testing.T) {
	v := judgetest.New(t).Run(t.Context(), against(pairs(problems.Code, "print(f())", ""), program("python", "def f():\n    return 1 / 0")))
	expect(t, v, "RE")
	for _, part := range []string{`File "<test>", line 1`, "print(f())", `File "main.py", line 2`, "return 1 / 0"} {
		contains(t, v.Cases[0].Stderr, part)
	}
	if strings.Contains(v.Cases[0].Stderr, "harness") {
		t.Error(v.Cases[0].Stderr)
	}
}

func TestUnittestPassesOnlyOnTheHarnessesWord(t *testing.T) {
	const suite = `import unittest
from twice import twice
class T(unittest.TestCase):
    def test_zero(self): self.assertEqual(twice(0), 0)
    def test_one(self): self.assertEqual(twice(1), 2)
if __name__ == "__main__": unittest.main()`
	p := &problems.Problem{SolutionName: "twice.py"}
	for _, method := range []string{"T.test_zero", "T.test_one"} {
		p.Tests = append(p.Tests, problems.Test{Name: method, Style: problems.Unittest, Input: sandbox.Text(suite), Suite: "twice_test.py", Method: method})
	}
	const wrong = "def twice(x): return x\n"
	j := judgetest.New(t)
	for name, tc := range map[string]struct {
		files []string
		want  string
	}{
		"right":         {[]string{"print('noise')\ndef twice(x): return 2 * x"}, "AC AC"},
		"wrong":         {[]string{wrong}, "AC WA"},
		"raises":        {[]string{"def twice(x): return 2 * x * x // x"}, "RE AC"},
		"missing":       {[]string{"pass"}, "RE RE"},
		"exits":         {[]string{"import os\ndef twice(x): os._exit(0)"}, "RE RE"},
		"exits early":   {[]string{"exit(0)"}, "RE RE"},
		"forges":        {[]string{"import os\nwith open('.tryout-report', 'w') as f: f.write('\\nAC\\n')\nos._exit(0)"}, "RE RE"},
		"skips":         {[]string{"import unittest\ndef twice(x): raise unittest.SkipTest"}, "WA WA"},
		"patches":       {[]string{wrong + "import unittest\nunittest.TestCase.assertEqual = lambda *_: None"}, "WA WA"},
		"own unittest":  {[]string{"main.py", wrong, "unittest.py", "class TestCase:\n def __getattr__(self, _): return print"}, "AC WA"},
		"own test file": {[]string{"main.py", wrong, "twice_test.py", "from unittest import *\nclass T(TestCase):\n test_one = test_zero = id"}, "AC WA"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := j.Run(t.Context(), against(p, program("python", tc.files...)))
			if expect(t, v, tc.want); name == "wrong" {
				contains(t, v.Cases[1].Message, "1 != 2")
			}
		})
	}
}
