package codapi_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/server/internal/codapi"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestMain(m *testing.M) { languagetest.Main(m) }

type files = map[string]string

func exec(c servertest.Client, sandbox, command string, files files) (int, codapi.Execution) {
	c.T.Helper()
	response := c.Do("POST /codapi/v1/exec", servertest.Object{"sandbox": sandbox, "version": "", "command": command, "files": files})
	var execution codapi.Execution
	servertest.Check(c.T, json.Unmarshal(response.Body, &execution))
	return response.Status, execution
}

func TestExec(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--problems", t.TempDir(), "--runs-per-minute=1000")
	const suite = "import unittest, lib\nclass T(unittest.TestCase):\n    def test_x(self): self.assertEqual(lib.x, 1)"
	for name, row := range map[string]struct {
		sandbox, command string
		files            files
		status           int
		ok               bool
		stdout, stderr   string
	}{
		"Python":          {"python", "run", files{"": "print('hi')"}, 200, true, "hi\n", ""},
		"a named entry":   {"javascript", "run", files{"main.js": "console.log(require('./a.js'))", "a.js": "module.exports = 2"}, 200, true, "2\n", ""},
		"C":               {"gcc", "run", files{"": "#include <stdio.h>\nint main() { puts(\"c\"); }"}, 200, true, "c\n", ""},
		"data URLs":       {"python", "run", files{"": "print(open('a', 'rb').read(), open('b').read(), open('c').read())", "a": "data:application/octet-stream;base64,AP8=", "b": "data:,x", "c": "data: 1, 2"}, 200, true, "b'\\x00\\xff' x data: 1, 2\n", ""},
		"a failure":       {"python", "run", files{"": "print('so far')\n1 / 0"}, 200, false, "", "so far\nTraceback"},
		"a compile error": {"cpp", "run", files{"": "oops"}, 200, false, "", "error"},
		"long output":     {"python", "run", files{"": "print('x' * 99999)"}, 200, true, strings.Repeat("x", 64<<10) + "\n[the rest was cut]", ""},
		"tests that pass": {"python", "test", files{"": suite, "lib.py": "x = 1"}, 200, true, "", "Ran 1 test"},
		"tests that fail": {"python", "test", files{"": suite, "lib.py": "x = 2"}, 200, false, "", "2 != 1"},
		"unknown sandbox": {"rust", "run", files{"": "1"}, 404, false, "", "unknown sandbox"},
		"unknown command": {"gcc", "test", files{"": "1"}, 404, false, "", "unknown command"},
		"nothing to run":  {"python", "run", files{"": " \n"}, 400, false, "", "empty request"},
		"a bad name":      {"python", "run", files{"": "1", "../a": ""}, 400, false, "", "inside the work folder"},
		"a bad data URL":  {"python", "run", files{"": "1", "a": "data:;base64,?"}, 400, false, "", "data URL"},
		"too large":       {"python", "run", files{"": strings.Repeat("1", 129<<10)}, 413, false, "", "128 KiB"},
	} {
		t.Run(name, func(t *testing.T) {
			status, got := exec(servertest.Client{T: t, URL: s.URL}, row.sandbox, row.command, row.files)
			if status != row.status || got.OK != row.ok || got.Stdout != row.stdout || !strings.Contains(got.Stderr, row.stderr) {
				t.Errorf("%d %+.500v", status, got)
			}
			if status == 200 && !strings.HasPrefix(got.ID, row.sandbox+"_"+row.command+"_") {
				t.Errorf("the id is %q", got.ID)
			}
		})
	}
}

func TestAnswersBeforeTheWidgetGivesUp(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--problems", t.TempDir())
	_, got := exec(s.Client, "python", "run", files{"": "import time; time.sleep(20)"})
	if got.OK || !strings.Contains(got.Stderr, "had not finished in time") {
		t.Errorf("%+v", got)
	}
}

func TestSharesTheRulesOfRuns(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--problems", t.TempDir(), "--runs-per-minute=1")
	if status, got := exec(s.With("Origin", "https://example.com"), "python", "run", files{"": "1"}); status != 403 || !strings.Contains(got.Stderr, "--embed-origins") {
		t.Errorf("another site gets %d %+v", status, got)
	}
	s.Do("POST runs", servertest.Python("pass", "")).OK()
	if status, got := exec(s.Client, "python", "run", files{"": "1"}); status != 429 {
		t.Errorf("a second run gets %d %+v", status, got)
	}
	health := s.With("Origin", "http://localhost:1313").Do("HEAD /codapi/v1/health", nil).OK()
	if health.Header.Get("Access-Control-Allow-Origin") != "*" {
		t.Error("a page cannot read the health check")
	}
}
