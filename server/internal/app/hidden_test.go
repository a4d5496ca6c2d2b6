package app_test

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/ai/aitest"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/lti/ltitest"
)

const marker = "XYZZY"

// A student sends programs that put a hidden test everywhere that they can, and then asks for all that there is.
func TestHiddenTestsNeverReachAStudent(t *testing.T) {
	t.Parallel()
	model := aitest.Start(t, aitest.Say(safe))
	s := start(t, model.Flags("--ai-hints", "--ai-review", "--hints-per-minute=1000")...)
	root := s.Root()
	teacher := root.Enrol("teacher", api.RoleTeacher)
	teacher.Do("PUT problems/secret/package", zipOf(t, map[string]string{
		"statement.md": "# Secret\n<!-- " + marker + " -->\n\n![](attachments/a.png)", "attachments/a.png": "picture",
		"samples/1.in": "open\n", "samples/1.out": "open\n",
		"tests/1.in": marker + " input\n", "tests/1.out": marker + " answer\n",
		"solutions/accepted/echo.py": "# " + marker,
		"checker.py": "# " + marker + "\ndef check(stdin, stdout, answer):\n" +
			"    print('debug', stdin)\n" +
			"    if 'crash' in stdout: raise ValueError('" + marker + "' + answer)\n" +
			"    return {'score': 0.5, 'message': 'expected ' + answer}\n",
	})).OK()
	teacher.Do("PATCH problems/secret", object{"state": "published"}).OK()

	programs := []string{
		"print(input())",
		"import sys; print(input(), file=sys.stderr)",
		"raise ValueError(input())",
		"exec(input() + ' ?')",
		"import sys; sys.exit(input())",
		"print('crash')",
		"open(input() + '.png', 'w').write('x')",
		// Classes that insights would name, and that the queue of missing cards would keep.
		"raise type(input().split()[0] + 'Error', (Exception,), {})",
		"raise type(input().split()[0] + 'Error', (Exception,), {'__module__': 'json'})",
	}
	echo := api.SolutionRequest{Solution: "solutions/accepted/echo.py"}
	echo.Draft.Write = []api.ProblemFile{{Name: echo.Solution, Content: programs[0]}}
	crash := api.Tentative{Draft: api.Edit{Write: []api.ProblemFile{{Name: "checker-examples/partial/1.out", Content: "crash"}}}}
	workbenchQuestions := object{"outline": "{}", "checks": "{}", "findings": crash, "outputs": echo, "trials": echo}
	campus := root.Campus()
	for name, student := range map[string]client{
		"guest": s.Guest(), "user": root.Enrol("user", api.RoleUser), "another teacher": root.Enrol("other", api.RoleTeacher),
		"the teacher's embed session": embedSession(teacher),
		"a platform's student":        campus.Enter(ltitest.Visit{User: "ann", Course: "cs1", Link: "1", Problem: "secret"}),
		"a platform's instructor":     campus.Enter(ltitest.Visit{User: "ada", Role: "Instructor", Course: "cs1", Link: "1", Problem: "secret"}),
	} {
		var seen bytes.Buffer
		ws := student.Dial()
		var ids []string
		for _, code := range programs {
			id := call[api.Submission](student, "POST submissions", python(code, "secret")).RunID
			for range 2 { // as it is judged, and from the database
				ws.Send(object{"type": "watch", "id": id})
				cases := ws.Next(api.ServerVerdict).Result.Cases
				equal(t, "cases", len(cases), 2)
				seen.Write(student.Do("POST explanations", api.Failure{Case: &cases[1]}).OK().Body)
			}
			ws.Send(run(code, "problem", "secret"))
			ids = append(ids, id, ws.Next(api.ServerVerdict).ID)
			seen.Write(student.Do("POST submissions?wait=true", python(code, "secret")).OK().Body)
			seen.Write(student.Do("POST runs?wait=true", python(code, "secret")).OK().Body)
		}
		for _, id := range ids {
			seen.Write(student.Do("POST hints", hintOn(model, id)).Body)
		}
		key := path.Base(path.Dir(call[api.Problem](student, "GET problems/secret", nil).Attachments[0].URL))
		for _, route := range s.Routes() {
			for _, request := range fillIn(route, ids, key) {
				response := student.Do(request, nil)
				seen.Write(response.Body)
				if response.Header.Get("Content-Type") == "application/zip" {
					fmt.Fprint(&seen, unzip(t, response.Body))
				}
			}
		}
		for question, body := range workbenchQuestions {
			seen.Write(student.Do("POST problems/secret/"+question, body).Body)
		}
		if all := seen.String() + ws.Received.String(); strings.Contains(all, marker) {
			at := strings.Index(all, marker)
			t.Errorf("%s saw …%s", name, all[max(0, at-300):at+len(marker)])
		}
	}

	// Any teacher can read the queue of missing cards, so what the problem's own teacher looks at must not reach it.
	whole := teacher.Submit("secret", programs[len(programs)-1]).Result.Cases[1]
	explain(teacher, "", whole)
	if queue := teacher.Do("GET missing-cards", nil).OK().Body; bytes.Contains(queue, []byte(marker)) || !strings.Contains(whole.Stderr, marker) {
		t.Errorf("the queue holds %s after %q", queue, whole.Stderr)
	}

	// The search means something only if the marker is there to be found.
	for _, code := range programs[:6] {
		if !bytes.Contains(teacher.Do("POST submissions?wait=true", python(code, "secret")).Body, []byte(marker)) {
			t.Errorf("the teacher does not see what %q did", code)
		}
	}
	// Nor does the model see one, even for the teacher.
	for _, code := range programs[:5] {
		teacher.Do("POST hints", hintOn(model, teacher.Submit("secret", code).RunID)).OK()
	}
	if sent := fmt.Sprint(model.Requests()); strings.Contains(sent, marker) || !strings.Contains(sent, "ValueError: open") {
		t.Errorf("the model was sent a hidden test, or no visible one:\n%s", sent)
	}
	for question, body := range workbenchQuestions {
		if !bytes.Contains(teacher.Do("POST problems/secret/"+question, body).Body, []byte(marker)) {
			t.Errorf("the teacher's %s shows nothing hidden", question)
		}
	}
	if log := s.Log(); strings.Contains(log, marker) || strings.Contains(log, "input()") ||
		strings.Contains(log, "tryout_") || strings.Contains(log, teacher.Password) || strings.Contains(log, s.SetupToken) {
		t.Errorf("the log holds a test, a program or a secret:\n%s", log)
	}
}

// A program can choose how it fails by what a hidden test holds. Cards and insights must not tell one way from another.
func TestHowAHiddenTestFailedStaysHidden(t *testing.T) {
	t.Parallel()
	s := start(t, "--no-lint")
	root := s.Root()
	root.Do("POST problems", api.NewProblem{ID: "secret", Tests: []api.NewTest{{Test: api.Test{Input: "1\n", Expected: "Yes it is\n"}}}}).OK()
	root.Do("PATCH problems/secret", object{"state": "published"}).OK()
	for want, programs := range map[string][]string{
		"wrong-answer wrong-answer":  {"print('no')", "print('YES IT IS')", "print('Yes  it is')", "pass"},
		"hidden-crash runtime-error": {"1 / 0", "{}[1]", "raise BlockingIOError", "exit(3)"},
	} {
		for _, code := range programs {
			student := s.Guest()
			card := explain(student, "", student.Submit("secret", code).Result.Cases[0])[0]
			equal(t, code, card.ID+" "+call[api.Insights](student, "GET insights", nil).Cards[0].Key, want)
		}
	}
	equal(t, "kinds in the class", len(call[api.ClassInsights](root, "GET class-insights", nil).Mistakes), 2)
	equal(t, "missing cards", call[api.MissingCards](root, "GET missing-cards", nil).Missing, []api.MissingCard{})
}

// fillIn returns every way to read a route with what a student knows or can guess.
func fillIn(route string, ids []string, key string) (requests []string) {
	if !strings.HasPrefix(route, "GET ") {
		return nil
	}
	for _, id := range ids {
		for _, file := range []string{"tests/1.in", "checker.py", "..%2Ftests%2F1.in"} {
			request := strings.NewReplacer("{name}", "secret", "{id}", id, "{key}", key, "{file}", file).Replace(route)
			requests = append(requests, request, request+"?problem=secret&revision=1")
		}
	}
	slices.Sort(requests)
	return slices.Compact(requests)
}
