package app_test

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tryout-judge/tryout/problems/library"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func write(revision int, name, content string) api.Edit {
	return api.Edit{Revision: revision, Write: []api.ProblemFile{{Name: name, Content: content}}}
}

func form(t *testing.T, c client, files map[string]string) (client, []byte) {
	t.Helper()
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	for name, content := range files {
		part, err := w.CreateFormFile("files", name)
		check(t, err)
		_, err = io.WriteString(part, content)
		check(t, err)
	}
	check(t, w.Close())
	return c.With("Content-Type", w.FormDataContentType()), body.Bytes()
}

func TestBundledProblemsAreServedOnceAndInOrder(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	for range 2 {
		s := servertest.Start(t, "--data", data)
		var ids []string
		for _, problem := range call[api.Problems](s.Client, "GET problems", nil).Problems {
			ids = append(ids, problem.ID)
			equal(t, "revision", call[api.Problem](s.Client, "GET problems/"+problem.ID, nil).Revision, 1)
		}
		equal(t, "problems", ids, library.IDs())
		s.Stop()
	}
}

func TestUploadLifeCycle(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	author, colleague := root.Enrol("author", api.RoleTeacher), root.Enrol("colleague", api.RoleTeacher)
	kattis := zipOf(t, map[string]string{
		"sum/problem.yaml": "name: Sum\n", "sum/problem_statement/problem.en.md": "Add $a$.",
		"sum/data/sample/1.in": "1 2\r\n", "sum/data/sample/1.ans": "3\r\n",
		"sum/data/secret/1.in": "2 2\n", "sum/data/secret/1.ans": "4\n",
		"sum/submissions/accepted/sum.py": "#!/usr/bin/env python3\n" + sum,
	})
	workspace := call[api.Workspace](author, "PUT problems/sum/package", kattis)
	equal(t, "new problem", []any{workspace.Title, workspace.State, workspace.Owner.Username}, []any{"Sum", api.ProblemDraft, "author"})
	s.Do("POST submissions", python(sum, "sum")).Refused(404, "problem_not_found")
	equal(t, "problems in public", len(call[api.Problems](colleague, "GET problems", nil).Problems), 0)

	root.Enrol("student", api.RoleUser)
	author.Do("PUT problems/sum/teachers/student", nil).Refused(400, "not_a_teacher")
	author.Do("PUT problems/sum/teachers/colleague", nil).OK()
	colleague.Do("DELETE problems/sum/teachers/author", nil).Refused(403, "forbidden")
	colleague.Do("PATCH problems/sum", object{"state": "published"}).OK()
	shown := call[api.Problem](s.Client, "GET problems/sum", nil)
	equal(t, "visible tests", shown.Tests, []api.VisibleTest{{Test: api.Test{Name: "sample/1", Input: "1 2\n", Expected: "3\n"}}})

	exported := author.Do("GET problems/sum/package", nil).OK().Body
	author.Do("PUT problems/copy/package?revision=0", exported).OK()
	equal(t, "a copy's files", unzip(t, author.Do("GET problems/copy/package", nil).OK().Body), unzip(t, exported))
	author.Do("PUT problems/sum/package?revision=0", exported).Refused(409, "problem_exists")
	author.Do("PUT problems/sum/package?revision=5", exported).Refused(409, "edit_conflict")

	guest := s.Guest()
	work := guest.Submit("sum", sum)
	author.Do("DELETE problems/sum", nil).OK()
	guest.Do("GET problems/sum", nil).Refused(404, "problem_not_found")
	equal(t, "an archived problem's submission", call[api.Submission](guest, "GET submissions/"+work.RunID, nil).Result.Status, verdict.Accepted)
	author.Do("DELETE problems/sum/teachers/colleague", nil).OK()
	colleague.Do("GET submissions/"+work.RunID, nil).Refused(404, "submission_not_found")
}

func TestFailedUploadLeavesTheOldProblemWhole(t *testing.T) {
	t.Parallel()
	s := start(t, "--upload-mb=1", "--upload-files=20")
	root := s.Root()
	root.Publish("sum", 2)
	good := zipOf(t, map[string]string{"1.in": "1", "1.out": "1"})
	for mention, upload := range map[string][]byte{
		"ZIP":                  good[:len(good)/2],
		"sum/tests/2.in":       zipOf(t, map[string]string{"tests/1.in": "", "tests/1.out": "", "tests/2.in": ""}),
		"problem.toml:1":       zipOf(t, map[string]string{"problem.toml": "titel = 1", "tests/1.in": "", "tests/1.out": ""}),
		"sum holds no problem": zipOf(t, map[string]string{"notes.txt": ""}),
		"../1.in":              zipOf(t, map[string]string{"../1.in": "", "1.out": ""}),
		"MiB":                  zipOf(t, map[string]string{"1.in": strings.Repeat("0", 2<<20), "1.out": ""}),
	} {
		response := root.Do("PUT problems/sum/package", upload)
		response.Refused(400, "invalid_problem", mention)
		if bytes.Contains(response.Body, []byte(s.Settings.Data)) {
			t.Errorf("the message shows the server's folders: %s", response.Body)
		}
	}
	root.Do("PUT problems/sum/package", make([]byte, 1<<20+1)).Refused(413, "body_too_large")
	sender, body := form(t, root, map[string]string{"../../1.in": ""})
	sender.Do("PUT problems/sum/package", body).Refused(400, "invalid_files")
	sender, body = form(t, root, map[string]string{"1.in": "1", "1.out": "a long answer"})
	sender.Do("PUT problems/sum/package", body[:len(body)-70]).Refused(400, "invalid_request", "form")
	root.Do("PATCH problems/sum/files", api.Edit{Revision: 1, Delete: []string{"tests/1.out"}}).Refused(400, "invalid_problem", "tests/1.in")
	root.Do("PATCH problems/sum/files", api.Edit{Revision: 1, Delete: []string{".."}}).Refused(400, "invalid_files")
	root.Do("POST problems", api.NewProblem{ID: "../up"}).Refused(400, "invalid_id")

	work := root.Submit("sum", sum)
	equal(t, "judging", []any{work.Result.Status, work.Result.Total, work.Revision}, []any{verdict.Accepted, 2, 1})
	left, err := os.ReadDir(filepath.Join(s.Settings.Data, "tmp"))
	check(t, err)
	equal(t, "drafts left behind", len(left), 0)
}

func TestAddingTests(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	sender, body := form(t, root, map[string]string{"Sum/tests/1.in": "1 1", "Sum/tests/1.ans": "2"})
	sender.Do("PUT problems/sum/package", body).OK()
	root.Do("POST problems/sum/tests", object{"tests": []object{
		{"input": "2 2", "expected": "4"}, {"name": "2", "input": "3 3", "expected": "6"}, {"input": "0 0", "expected": "0", "visible": true},
	}}).OK()
	sender, body = form(t, root, map[string]string{"7.in": "\uFEFF4 4\r\n", "7.out": "8\r\n", "1.in": "5 5", "1.ans": "10"})
	sender.Do("POST problems/sum/test-files", body).OK()
	root.Do("POST problems/sum/test-files", zipOf(t, map[string]string{"tests/big/1.in": "9 9", "tests/big/1.out": "18"})).OK()
	sender, body = form(t, root, map[string]string{"8.in": "1 1"})
	sender.Do("POST problems/sum/test-files", body).Refused(400, "invalid_problem", "8.in")
	sender, body = form(t, root, map[string]string{"8.txt": "1 1"})
	sender.Do("POST problems/sum/test-files", body).Refused(400, "invalid_files", "8.txt")

	var outputs []string
	result := root.Submit("sum", sum).Result
	for _, c := range result.Cases {
		outputs = append(outputs, c.Name+"="+strings.TrimSpace(c.Stdout))
	}
	equal(t, "tests", outputs, []string{"sample/1=0", "1=10", "2=6", "3=4", "7=8", "big/1=18"})
	equal(t, "verdict", result.Status, verdict.Accepted)
}

func TestTwoEditorsNeverOverwriteEachOther(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	root.Publish("sum", 2)
	file := func(name string) string { return string(root.Do("GET problems/sum/files/"+name, nil).OK().Body) }
	const edit = "PATCH problems/sum/files"

	root.Do(edit, write(1, "statement.md", "first")).OK()
	root.Do(edit, write(1, "tests/1.out", "9")).OK()
	root.Do(edit, write(1, "statement.md", "second")).Refused(409, "edit_conflict", "statement.md")
	root.Do(edit, api.Edit{Revision: 2, Delete: []string{"tests"}}).Refused(409, "edit_conflict", "tests/1.out")
	equal(t, "both edits", []string{file("statement.md"), file("tests/1.out")}, []string{"first", "9"})
	equal(t, "the first revision", file("tests/1.out?revision=1"), "2\n")
	equal(t, "revision after a save that changes nothing", call[api.Workspace](root, edit, write(3, "statement.md", "first")).Revision, 3)

	var editors sync.WaitGroup
	var saved atomic.Int32
	for i := range 8 {
		editors.Go(func() {
			if root.Do(edit, write(3, "starters/main.py", fmt.Sprint("# ", i))).Status == http.StatusOK {
				saved.Add(1)
			}
		})
	}
	editors.Wait()
	equal(t, "editors who saved the same new file", saved.Load(), 1)
	equal(t, "revisions", len(call[api.Revisions](root, "GET problems/sum/revisions", nil).Revisions), 4)
}

func TestStatementsAndAttachments(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	root.Publish("sum", 1)
	root.Do("PATCH problems/sum/files", api.Edit{Revision: 1, Write: []api.ProblemFile{
		{Name: "statement.ru.md", Content: "Сложите ![](<attachments/a b.svg>)"},
		{Name: "attachments/a b.svg", Data: []byte("<svg/>")}, {Name: "attachments/page.html", Content: "<script>"},
	}}).OK()
	equal(t, "the fallback locale", call[api.Problem](s.Client, "GET problems/sum?locale=zh", nil).Locale, "")
	problem := call[api.Problem](s.Client, "GET problems/sum?locale=ru-RU", nil)
	equal(t, "statement", problem.Statement, `<p>Сложите <img src="`+problem.Attachments[0].URL+`" alt=""></p>`+"\n")
	for i, mediaType := range []string{"image/svg+xml", "application/octet-stream"} {
		header := s.Do("GET "+strings.TrimPrefix(problem.Attachments[i].URL, s.URL), nil).OK().Header
		equal(t, "type", header.Get("Content-Type"), mediaType)
		equal(t, "sandboxed", strings.Contains(header.Get("Content-Security-Policy"), "sandbox"), true)
	}
}

func TestCheckoutIsFollowed(t *testing.T) {
	t.Parallel()
	checkout := t.TempDir()
	put := func(name, content string) {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(checkout, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(checkout, name), []byte(content), 0o644))
	}
	for _, folder := range []string{"week 1/sum", "week 2/sum"} {
		put(folder+"/tests/1.in", "1 1")
		put(folder+"/tests/1.out", "2")
	}
	s := start(t, "--problems", checkout)
	root := s.Root()
	workspace := func() api.Workspace { return call[api.Workspace](root, "GET problems/sum/files", nil) }
	s.Do("GET problems/week-2-sum", nil).OK()
	work := s.Submit("sum", sum)
	root.Do("PATCH problems/sum/files", write(1, "statement.md", "")).Refused(409, "read_only")

	put("week 1/sum/tests/2.in", "2 2")
	eventually(t, "the fault to be reported", func() bool { return strings.Contains(fmt.Sprint(workspace().Warnings), "2.in") })
	equal(t, "tests while it is broken", s.Submit("sum", sum).Result.Total, 1)
	put("week 1/sum/tests/2.out", "4")
	eventually(t, "the change", func() bool { return workspace().Revision == 2 })
	equal(t, "tests", s.Submit("sum", sum).Result.Total, 2)

	aside := filepath.Join(t.TempDir(), "sum")
	check(t, os.Rename(filepath.Join(checkout, "week 1/sum"), aside))
	eventually(t, "the archiving", func() bool { return workspace().State == api.ProblemArchived })
	s.Do("GET problems/sum", nil).Refused(404, "problem_not_found")
	s.Do("GET submissions/"+work.RunID, nil).OK()
	check(t, os.Rename(aside, filepath.Join(checkout, "sum")))
	eventually(t, "its return", func() bool { return workspace().State == api.ProblemPublished })
	equal(t, "revision after the move", workspace().Revision, 2)
}

func TestDataFolderInsideTheCheckoutIsNotPublished(t *testing.T) {
	t.Parallel()
	checkout := t.TempDir()
	flags := []string{"--problems", checkout, "--data", filepath.Join(checkout, "tryout-data")}
	s := start(t, flags...)
	s.Root().Do("POST problems", api.NewProblem{ID: "exam"}).OK()
	s.Stop()
	equal(t, "public problems", call[api.Problems](start(t, flags...).Client, "GET problems", nil).Problems, []api.ProblemSummary{})
}
