package stepik_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/formats"
)

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(text)
}

func contains(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("%q is missing from %v", part, got)
		}
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

// testsIn lists a folder's tests as the judge reads them.
func testsIn(t *testing.T, folder string) string {
	p, closer, err := formats.Open(folder)
	check(t, err)
	defer closer.Close()
	var all []string
	for _, test := range p.Tests {
		input, _ := test.Input.ReadAll()
		expected, _ := test.Expected.ReadAll()
		all = append(all, fmt.Sprintf("%s %s>%s", test.Style, strings.TrimRight(string(input), "\n"), strings.TrimRight(string(expected), "\n")))
	}
	return strings.Join(all, "|")
}

const (
	zipLink = `<a href="/media/attachments/lesson/7/tests.ZIP">tests</a>`
	zipPath = "stepik.org/media/attachments/lesson/7/tests.ZIP"
	gitLink = `<a href="https://github.com/course/tasks/tree/main/Module_1/1.2">GitHub</a>`
	table   = "<table><tr><td>№ теста</td><td>Ввод</td><td>Вывод</td></tr>" +
		"<tr><td>1</td><td>a&nbsp;= 1<br>\nb = 2</td><td><p>3 &lt; 4</p>\n<p>yes</p></td></tr></table>"
)

func TestSourcesOfTests(t *testing.T) {
	for name, c := range map[string]struct{ text, template, zip, want string }{
		"ZIP first": {
			text: gitLink + table + zipLink, want: "auto 1\n2>3|auto >b|auto j>k",
			zip: zipOf(t, "t/10", "j", "t/10.clue", "k", "t/2.clue", "b\n", "t/1", "1\r\n2\r\n", "t/1.clue", "3", "__MACOSX/t/._1", "x", "../../evil", "x"),
		},
		"a test with no answer":         {text: zipLink, zip: zipOf(t, "1", "a", "2", "b", "2.clue", "c"), want: "auto b>c"},
		"a ZIP that blocks would spoil": {text: zipLink, zip: zipOf(t, "1", "\n# TEST_2:", "1.clue", "x"), want: "auto \n# TEST_2:>x"},
		"table after a broken ZIP":      {text: zipLink + table + gitLink, zip: "not a ZIP", want: "function a = 1\nb = 2>3 < 4\nyes"},
		"table for a whole program":     {text: table, template: "def f(): pass\nx = input()", want: "auto a = 1\nb = 2>3 < 4\nyes"},
		"GitHub":                        {text: gitLink, want: "auto in>out"},
		"samples":                       {want: "auto 2 5>7"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStandIn(t)
			s.block = object{"text": c.text, "options": object{"samples": [][]string{{"2 5", "7"}}, "code_templates": object{"python3": c.template}}}
			s.serve(zipPath, c.zip)
			s.serve("api.github.com/repos/course/tasks/contents/Module_1/1.2", `[
				{"name": "input.txt", "type": "file", "download_url": "https://raw.githubusercontent.com/i"},
				{"name": "output.txt", "type": "file", "download_url": "https://raw.githubusercontent.com/o"}]`)
			s.serve("raw.githubusercontent.com/i", "# TEST_1:\nin")
			s.serve("raw.githubusercontent.com/o", "# TEST_1:\nout")
			equal(t, testsIn(t, s.get().Folder), c.want)
		})
	}
}

func TestLayoutAndNothingIsLost(t *testing.T) {
	s := newStandIn(t)
	links := `<a href="/media/attachments/7/data.csv">a</a><a href="/media/attachments/7/tryout.toml">b</a>`
	s.block = object{"text": table + links, "options": object{"code_templates": object{"c": "int x;", "python3.12": "def add(a, b):\n    pass"}}}
	s.submission = []object{{"id": 12, "status": "correct", "reply": object{"code": "newest", "language": "python3.12"}}, {"id": 11}}
	s.serve("stepik.org/media/attachments/7/{name}", "attached")
	dir := s.get().Folder
	equal(t, dir, filepath.Join(s.dir, "python-a-course", "task", "все-о-циклах", "03"))
	equal(t, read(t, dir, "task3_1.py")+read(t, dir, "task3_2.py"), "def add(a, b):\n    pass")
	equal(t, read(t, dir, "solution.py")+read(t, dir, "data.csv"), "newestattached")
	contains(t, read(t, dir, "meta.json"), `"function_name": "add"`, `"submission_id": 12`, `"course_id": 9`)
	equal(t, s.seen["stepik.org/media/attachments/7/tryout.toml"], 0)
	equal(t, len(s.get().Notes), 1)

	mine := []string{"task3_1.py", "task3_2.py", "solution.py", "data.csv", "task.md", "tests/1.clue"}
	for _, name := range mine {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o644))
	}
	check(t, os.WriteFile(filepath.Join(dir, "meta.json"), []byte(`{"function_name": "other", "note": 1}`), 0o644))
	s.get()
	for _, name := range append(mine[:4], "task.md.bak", "tests.bak/1.clue") {
		equal(t, read(t, dir, name), "mine")
	}
	equal(t, read(t, dir, "solution_12.py"), "newest")
	contains(t, read(t, dir, "meta.json"), `"function_name": "other"`, `"note": 1`, `"step_id": 73`)
}

func TestLinksAreNotWrittenThrough(t *testing.T) {
	s := newStandIn(t)
	dir := s.get().Folder
	before := read(t, s.secretsPath())
	for _, name := range []string{"meta.json", "task3_1.py"} {
		check(t, os.Remove(filepath.Join(dir, name)))
		if err := os.Symlink(s.secretsPath(), filepath.Join(dir, name)); err != nil {
			t.Skip("this account cannot make links:", err)
		}
	}
	_, err := s.try()
	contains(t, err, "meta.json is not a plain file", "task3_1.py")
	equal(t, read(t, s.secretsPath()), before)
}

func TestSigningIn(t *testing.T) {
	for name, c := range map[string]struct {
		stored  object
		browsed int
	}{
		"first time":    {object{}, 1},
		"expired":       {object{"access_token": "access1", "refresh_token": "refresh1", "expires_at": 1}, 0},
		"revoked early": {object{"access_token": "old", "refresh_token": "refresh1", "expires_at": 1e11}, 0},
		"all revoked":   {object{"refresh_token": "old"}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStandIn(t)
			c.stored["token_url"], c.stored["base_url"] = "https://elsewhere.test/", "https://elsewhere.test/"
			s.store(c.stored)
			s.get()
			s.get()
			equal(t, [3]int{s.browsed, s.issued, s.seen["elsewhere.test/"]}, [3]int{c.browsed, 2, 0})
			contains(t, read(t, s.secretsPath()), `"refresh2"`, "base_url")
			equal(t, strings.Count(read(t, s.dir, ".gitignore"), "secrets.json"), 1)
			if info, _ := os.Stat(s.secretsPath()); runtime.GOOS != "windows" {
				equal(t, info.Mode().Perm(), 0o600)
			}
		})
	}
}

func TestTheTokenStaysWithStepik(t *testing.T) {
	for target, reached := range map[string]int{
		"https://raw.githubusercontent.com": 1, "https://stepik.org.elsewhere.test": 0, "https://notstepik.org": 0,
		"http://stepik.org": 0, "https://stepik.org:8443": 0, "https://stepik.org@elsewhere.test": 0,
	} {
		s, hits := newStandIn(t), 0
		s.block["text"] = `<a href="` + target + `/direct.zip">a</a>` + zipLink
		s.Handle(zipPath, http.RedirectHandler(target+"/redirected.zip", http.StatusFound))
		s.HandleFunc("/", func(http.ResponseWriter, *http.Request) { hits++ })
		equal(t, len(s.get().Failures), 2)
		equal(t, hits, 2*reached)
	}

	s := newStandIn(t)
	s.store(object{"refresh_token": "refresh1"})
	s.Handle("POST stepik.org/oauth2/token/{$}", http.RedirectHandler("https://github.com/token", http.StatusTemporaryRedirect))
	_, err := s.try()
	contains(t, err, "307")
	equal(t, s.seen["github.com/token"], 0)

	s.store(object{"redirect_uri": "http://elsewhere.test:8080/callback"})
	_, err = s.try()
	contains(t, err, "redirect_uri must be a port of this machine")
}

func TestRetries(t *testing.T) {
	for _, c := range []struct {
		status, failures, requests int
		retryAfter, says           string
	}{
		{http.StatusBadGateway, 3, 4, "", "[]"},
		{http.StatusTooManyRequests, 1, 2, "0", "[]"},
		{http.StatusServiceUnavailable, 9, 4, "", "503"},
		{http.StatusTooManyRequests, 9, 1, "3600", "Retry-After: 3600"},
		{http.StatusForbidden, 9, 1, "", "joined the course"},
	} {
		s, archive := newStandIn(t), zipOf(t, "1", "a", "1.clue", "b")
		s.block["text"] = zipLink
		s.HandleFunc(zipPath, func(w http.ResponseWriter, _ *http.Request) {
			if s.seen[zipPath] <= c.failures {
				w.Header().Set("Retry-After", c.retryAfter)
				w.WriteHeader(c.status)
			}
			_, _ = fmt.Fprint(w, archive)
		})
		contains(t, s.get().Failures, c.says)
		equal(t, s.seen[zipPath], c.requests)
	}
}

func TestDiagnosis(t *testing.T) {
	for says, stored := range map[string]object{
		"Test Account":                {"access_token": "old", "refresh_token": "refresh1", "expires_at": 1e11},
		"not signed in":               {},
		"client_id and client_secret": {"client_secret": "mistyped", "refresh_token": "refresh1"},
		"expired or was revoked":      {"refresh_token": "old"},
	} {
		s := newStandIn(t)
		s.store(stored)
		contains(t, s.client().Diagnose(t.Context(), nil), says)
		equal(t, s.browsed, 0)
	}
	s := newStandIn(t)
	s.store(object{"redirect_uri": "http://" + s.address})
	contains(t, s.client().Diagnose(t.Context(), nil), "stop what uses the port")
}
