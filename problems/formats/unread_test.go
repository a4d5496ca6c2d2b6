package formats_test

import (
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/formats"
)

var bareKattis = files{"problem.yaml": "", "data/secret/1.in": "", "data/secret/1.ans": "", "submissions/accepted/a.py": ""}

func TestKeysThatAreNotReadAreNamedOnce(t *testing.T) {
	rule := func(text string) files {
		return bareKattis.with(files{"submissions/submissions.yaml": "accepted/a.py:\n  authors: x\n  " + text})
	}
	hydro := func(text string) files {
		return files{"testdata/config.yaml": text, "testdata/1.in": "", "testdata/1.out": ""}
	}
	for want, f := range map[string]files{
		`submissions.yaml:3: the key "message"`:    rule("message: no"),
		`the key "entrypoint"`:                     rule("entrypoint: b.py"),
		`the key "use_for_time_limit"`:             rule("use_for_time_limit: false"),
		`the key "secret/easy"`:                    rule("secret/easy: {required: [WA]}"),
		`problem.yaml:2: the key "validator_flag"`: bareKattis.with(files{"problem.yaml": "license: cc0\nvalidator_flag: float_tolerance 1"}),
		`the key "timelimit"`:                      bareKattis.with(files{"problem.yaml": "limits: {timelimit: 3}"}),
		`testdata.yaml:1: the key "on_rejct"`:      bareKattis.with(files{"data/secret/testdata.yaml": "on_rejct: continue"}),
		`config.yaml:1: the key "template"`:        hydro("template: x"),
		`the key "depends"`:                        hydro("subtasks: [{depends: [1], cases: [{input: 1.in, output: 1.out}]}]"),
		`the key "points"`:                         hydro("cases: [{input: 1.in, output: 1.out, points: 3}]"),
	} {
		if got := strings.Join(mustRead(t, f).Warnings, "\n"); !strings.Contains(got, want) || strings.Count(got, "the key") != 1 {
			t.Errorf("got %q, want one warning with %s", got, want)
		}
	}
	if _, err := formats.Read(rule("permitted: [MLE]").fs(), "pkg"); err == nil || !strings.Contains(err.Error(), `verdict "MLE"`) {
		t.Errorf("an unknown verdict gave %v", err)
	}
}

func TestLegacyKattisSolutionsInPython2AreRecognised(t *testing.T) {
	for code, want := range map[string]string{
		"print 1":                          "python2",
		"if x: print'a'":                   "python2",
		"print >>sys.stderr, x":            "python2",
		"print(int(raw_input()))":          "python2",
		"for i in xrange(3): pass":         "python2",
		"print (1)  # print it":            "python",
		"'''\nprint the sum\n'''":          "python",
		"print('usage: print x')":          "python",
		"xrange = range\nprint(xrange(3))": "python",
	} {
		if got := mustRead(t, bareKattis.with(files{"submissions/accepted/a.py": code})).Solutions[0].Language; got != want {
			t.Errorf("%q is %s, want %s", code, got, want)
		}
	}
}
