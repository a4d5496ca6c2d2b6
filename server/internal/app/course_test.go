package app_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestACourseShowsItsTestsOnlyWhileAskedTo(t *testing.T) {
	course, data := t.TempDir(), filepath.Join(t.TempDir(), "data")
	servertest.Check(t, os.CopyFS(course, fstest.MapFS{
		"lesson/01/task1_1.py":   {Data: []byte("print(3)")},
		"lesson/01/tests/1":      {Data: []byte("1 2")},
		"lesson/01/tests/1.clue": {Data: []byte("3")},
	}))
	for i, flag := range []string{"--show-tests=true", "--show-tests=false"} {
		s := servertest.Start(t, "--data", data, "--problems", course, flag)
		if p := servertest.Call[api.Problem](s.Client, "GET problems/01", nil); len(p.Tests) != 1-i {
			t.Errorf("%s: a visitor sees %d tests", flag, len(p.Tests))
		}
		s.Stop()
	}
	if ignored, _ := os.ReadFile(filepath.Join(data, ".gitignore")); string(ignored) != "*\n" {
		t.Errorf("git is told to ignore %q of the data folder", ignored)
	}
}

func courseOf(t *testing.T, files map[string]string) string {
	course, tree := t.TempDir(), fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	servertest.Check(t, os.CopyFS(course, tree))
	return course
}

func TestACourseIsJudgedAsInTheTerminal(t *testing.T) {
	t.Parallel()
	course := courseOf(t, map[string]string{
		"vectors/01/1":      "",
		"vectors/01/1.clue": "",

		"pair/meta.json":    `{"function_name": "second", "lesson_title": "Pairs", "step_position": 4}`,
		"pair/task.md":      "Return the second.",
		"pair/task4.py":     "",
		"pair/task4/1":      "4\n9",
		"pair/task4/1.clue": "9",

		"a.zip": string(zipOf(t, map[string]string{"1": "", "1.clue": "", "meta.json": "{}"})),

		"files/task1_1.py":   "import helper",
		"files/task1_2.py":   "import task1_1",
		"files/helper.py":    "",
		"files/task.md":      `Read <a href="https://stepik.org/media/stated.csv">this</a>, not answer.py.`,
		"files/stated.csv":   "",
		"files/answer.py":    "",
		"files/tested.txt":   "",
		"files/diary.txt":    "",
		"files/tests/1":      "tested.txt",
		"files/tests/1.clue": "helper.py main.py stated.csv tested.txt \xff",
	})
	const listing = "import os\nprint(*sorted(os.listdir()), 'я')"
	data, flags := t.TempDir(), []string{"--problems", course, "--encoding=cp1251"}
	s := servertest.Start(t, append(flags, "--data", data, "--show-tests", "--task-time=3s")...)
	root := s.Root()
	var listed []string
	for _, p := range call[api.Problems](root, "GET problems", nil).Problems {
		listed = append(listed, p.ID)
	}
	equal(t, "order", strings.Join(listed, " "), "a files task4 01")
	equal(t, "a ZIP's time limit", *call[api.Problem](root, "GET problems/a", nil).Limits.TimeMS, 3000)
	pair := call[api.Problem](root, "GET problems/task4", nil)
	equal(t, "title", pair.Title, "Pairs · 4")
	equal(t, "has the statement", strings.Contains(pair.Statement, "Return the second."), true)
	equal(t, "time limit", *pair.Limits.TimeMS, 3000)
	judged := func(c client, problem, code string) *verdict.Verdict {
		return call[api.Submission](c, "POST submissions?wait=true", python(code, problem)).Result
	}
	equal(t, "named function", judged(root, "task4", "def first(a, b): return a\ndef second(a, b): return b").Status, verdict.Accepted)
	equal(t, "neighbours", judged(root, "files", listing).Cases[0].Stdout, "helper.py main.py stated.csv tested.txt я\n")
	equal(t, "decoded answer", judged(root, "files", listing).Status, verdict.Accepted)

	servertest.Check(t, os.WriteFile(filepath.Join(course, "pair/meta.json"), []byte(`{"step_title": "Changed"}`), 0o600))
	for start := time.Now(); call[api.Problem](root, "GET problems/task4", nil).Title != "Changed"; {
		if time.Since(start) > time.Minute {
			t.Fatal("a change to meta.json was not noticed")
		}
		time.Sleep(100 * time.Millisecond)
	}
	s.Stop()

	s = servertest.Start(t, append(flags, "--data", data)...)
	equal(t, "usual time limit", *call[api.Problem](s.Client, "GET problems/task4", nil).Limits.TimeMS, 10_000)
	const alone = "import os\nassert os.listdir() == ['main.py']"
	equal(t, "with hidden tests", judged(s.Client, "files", alone).Status, verdict.WrongAnswer)
}
