package formats_test

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/formats"
)

const gone = "\x00gone"

// with returns the package with some files changed, added or gone.
func (f files) with(changes files) files {
	changed := maps.Clone(f)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_, content string) bool { return content == gone })
	return changed
}

func aliasBomb() string {
	text := "a0: &a0 [x]\n"
	for i := 1; i <= 6; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	return text + "name: *a6"
}

func TestFaultsNameTheFileAndTheCause(t *testing.T) {
	pair := files{"tests/1.in": "", "tests/1.out": ""}
	toml := func(text string) files { return pair.with(files{"problem.toml": text}) }
	from := func(name string, changes files) files { return fixture(t, name).with(changes) }
	edit := func(name, file, old, replacement string) files {
		f := fixture(t, name)
		if !strings.Contains(f[file], old) {
			t.Fatalf("%s of %s has no %q", file, name, old)
		}
		return f.with(files{file: strings.Replace(f[file], old, replacement, 1)})
	}
	for want, f := range map[string]files{
		"pkg holds no problem":       {"notes.txt": ""},
		"pkg holds no problem: it n": {"a/problem.toml": "", "a/1.in": "", "b/1.in": "", "b/1.out": ""},
		"pkg has no tests":           {"problem.toml": ""},

		"pkg/tests/07.in has no expected output: add 07.out, or remove the test": pair.with(files{"tests/07.in": ""}),
		"pkg/2.ans has no input: add 2.in":                                       {"2.ans": ""},
		"pkg/tests/1.out and 1.ans are both the expected output":                 pair.with(files{"tests/1.ans": ""}),
		"differs from another test's file only in letter case":                   pair.with(files{"tests/1.IN": ""}),
		"pkg/tests/1.out is not UTF-8 text":                                      pair.with(files{"tests/1.out": "\xcf\xf0\xe8\xe2\xe5\xf2"}),
		"pkg/tests/1.in is not UTF-8 text":                                       pair.with(files{"tests/1.in": "1\x00\n\x00"}),

		`pkg/problem.toml:2: unknown key "tilte": did you mean "title"?`:                   toml("\ntilte = 'x'"),
		`problem.toml:1: unknown key "time_limit": did you mean "time_ms" under [limits]?`: toml("time_limit = 1"),
		`problem.toml:1: unknown key "limit": did you mean "limits"?`:                      toml("[limit]\ntime_ms = 1"),
		`problem.toml:3: unknown key "neds": did you mean "needs"?`:                        toml("[[group]]\nname = 'a'\nneds = []"),
		`problem.toml:2: unknown key "tme": did you mean "time"?`:                          toml("[rates.c]\ntme = 2"),
		`problem.toml:2: unknown key "title": it belongs at the top`:                       toml("[limits]\ntitle = 'x'"),
		`problem.toml:2: unknown key "mod": did you mean "mode"`:                           toml("[[test]]\ncompare = { mod = 'x' }"),
		`problem.toml:2: time_ms takes a whole number`:                                     toml("[limits]\ntime_ms = '2s'"),
		`problem.toml:1: languages takes a list`:                                           toml("languages = 'python'"),
		`problem.toml:1: compare takes a table`:                                            toml("compare = 'wcmp'"),
		`problem.toml:1: limits takes a table`:                                             toml("[[limits]]"),
		`problem.toml:3: points takes a number`:                                            toml("[[test]]\nname = '1'\npoints = 'ten'"),
		`problem.toml:2: -1 is out of range`:                                               toml("[limits]\nmemory_mb = -1"),
		`problem.toml:2: 0 is out of range`:                                                toml("[limits]\ntime_ms = 0"),
		`problem.toml:1: the format is version 2, and this Tryout reads up to 1`:           toml("format = 2\nnovelty = 1"),
		`problem.toml:2: unknown value "real_numbers": did you mean "real_number"?`:        toml("[compare]\nmode = 'real_numbers'"),
		`problem.toml:1: unknown language "pyton": did you mean "python"?`:                 toml("languages = ['pyton']"),
		`problem.toml:4: no test matches "big/*"`:                                          toml("[[test]]\nname = '1'\n[[test]]\nname = 'big/*'"),
		`problem.toml:1: the test has no expected output`:                                  toml("[[test]]\ninput = '1'"),
		`problem.toml:1: group "big" has no tests`:                                         toml("[[group]]\nname = 'big'"),
		`problem.toml:4: unknown value "smal": did you mean "small"?`:                      toml("[[group]]\nname = 'small'\ntests = ['1']\nneeds = ['smal']"),
		`problem.toml:1: there is no checker`:                                              toml("[checker]\nprotocol = 'kattis'"),
		`problem.toml:2: the driver is missing: put it at files-c/main.c`:                  toml("[drivers]\nc = 'main.c'"),
		`pkg: the comparison spj needs a checker`:                                          toml("[compare]\nmode = 'spj'"),
		`pkg: file name "../x" must be a path inside`:                                      toml("input_file = '../x'"),
		`pkg/solutions/acepted is not a verdict: did you mean "accepted"?`:                 toml("").with(files{"solutions/acepted/a.c": ""}),
		`pkg/checker.js and checker.py are both the checker`:                               pair.with(files{"checker.py": "", "checker.js": ""}),
		`pkg/checker-examples/accepted/9.out answers no test`:                              pair.with(files{"checker-examples/accepted/9.out": ""}),
		`pkg/tests/answers.py is imported by a suite`:                                      from("suites", files{"tests/answers.py": "", "tests/test_pop.py": "import answers, stack\nclass A(TestCase):\n def test(s): pass"}),
		`pkg/tests/test_pop.py has no test`:                                                from("suites", files{"tests/test_pop.py": "def test_pop(): pass"}),
		`pkg has both visible and hidden tests in greeter_test.py`:                         edit("exercism", "greeter_test.py", "    def", "    def test_x(s): pass\n    def").with(files{"problem.toml": "[[test]]\nname = '*_x'\nvisible = true"}),
		`pkg has no whole test: pkg/2 is ignored: it has no expected output`:               {"1.clue": "", "2": ""},
		`pkg/output.txt lacks a block before its end`:                                      edit("stepik-blocks", "output.txt", "# TEST_2:", ""),
		`pkg/output.txt is ignored: it has no marker`:                                      {"input.txt": "# TEST_1:", "output.txt": "1"},
		`pkg/problem.json:1: unexpected end`:                                               from("noldoj-export", files{"problem.json": ""}),
		`the value of "test_cases.score" is of the wrong type: string`:                     edit("noldoj-export", "problem.json", "40", `"40"`),
		`pkg/checker.py has no place in a NoldOJ test ZIP`:                                 from("noldoj-zip", files{"checker.py": ""}),
		`cycle`:                                  from("noldoj-zip", files{"hard/require.txt": "easy"}),
		`line 2, column`:                         from("noldoj-zip", files{"script.txt": "@a = 1;\n@b = ;"}),
		`reads the ids [7] of NoldOJ's database`: from("noldoj-zip", files{"hard/script.txt": "@total_score = @score7;"}),
		`pkg/problem.json has no data for the test 1: export the problem as a ZIP`: edit("noldoj-spj", "problem.json", `"a b"`, `""`),
		`pkg/data/secret/g1/2.in has no expected output: add 2.ans`:                from("kattis-legacy", files{"data/secret/g1/2.ans": gone}),
		"excessive aliasing": from("kattis-legacy", files{"problem.yaml": aliasBomb()}),
		"exceeded max depth": from("kattis-legacy", files{"problem.yaml": strings.Repeat("[", 1e5)}),
		"pkg/problem.yaml:2: the key does not take the str `lots`":                            from("kattis-legacy", files{"problem.yaml": "limits:\n  memory: lots"}),
		`pkg/.timelimit gives the time limit "2,5"`:                                           from("kattis-legacy", files{".timelimit": "2,5"}),
		`pkg/output_validator is missing or empty`:                                            from("kattis-legacy", files{"problem.yaml": "validation: custom"}),
		`the path "../check.cpp" leaves the package`:                                          edit("polygon", "problem.xml", "files/check.cpp", "../check.cpp"),
		`pkg/problem.xml has the path pattern "%s"`:                                           edit("polygon", "problem.xml", "tests/%02d.a", "%s"),
		`pkg/testdata/t2.in has no expected output`:                                           from("hydro-paired", files{"testdata/t2.ans": gone}),
		`pkg/testdata/b.out is missing`:                                                       from("hydro", files{"testdata/b.out": gone}),
		`pkg/testdata/config.yaml has the limit "fast", where one such as 1s or 500ms belong`: edit("hydro", "testdata/config.yaml", "0.5s", "fast"),
	} {
		if _, err := formats.Read(f.fs(), "pkg"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}

	for want, f := range map[string]files{
		"problem.yaml needs multi-pass judging":         edit("kattis-2025", "problem.yaml", "interactive", "multi-pass"),
		"version 2031-01 of the Kattis format":          edit("kattis-2025", "problem.yaml", "2025-09", "2031-01"),
		"solutions in rust":                             edit("kattis-2025", "problem.yaml", "cpp, python3, ", ""),
		"a score with no maximum":                       from("kattis-2025", files{"data/secret/easy/test_group.yaml": ""}),
		"build needs a validator with a build":          from("kattis-2025", files{"output_validator/build": ""}),
		"output_validator needs Python 2":               from("kattis-2025", files{"output_validator/__main__.py": "#!/usr/bin/python2"}),
		"1.files needs input files for a single":        from("kattis-2025", files{"data/secret/easy/1.files/a": ""}),
		"1.yaml needs command-line arguments":           from("kattis-2025", files{"data/secret/easy/1.yaml": "args: [-v]"}),
		"a static validator":                            from("kattis-2025", files{"static_validator/v.py": ""}),
		"testdata.yaml needs a custom grader":           from("kattis-legacy", files{"data/testdata.yaml": "grading: custom"}),
		"objective: min":                                from("kattis-legacy", files{"problem.yaml": "grading: {objective: min}"}),
		"several output validators":                     from("kattis-domjudge", files{"output_validators/w.py": ""}),
		`checker.rb needs a checker or interactor in`:   pair.with(files{"checker.rb": ""}),
		"tests/02.a is missing: download the full":      from("polygon", files{"tests/02.a": gone}),
		"multi-pass judging (run-count 2)":              edit("polygon", "problem.xml", "<judging", `<judging run-count="2"`),
		`config.yaml needs Hydro's checker type "lemon`: edit("hydro", "testdata/config.yaml", "testlib", "lemon"),
		`Hydro's problem type "objective"`:              from("hydro", files{"testdata/config.yaml": "type: objective"}),
		`greeter_test.py needs "pytest.raises"`:         edit("exercism", "greeter_test.py", "import unittest", "import unittest, pytest\npytest.raises(X)"),
	} {
		if _, err := formats.Read(f.fs(), "pkg"); !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant a refusal with %s", err, want)
		}
	}
}
