package app_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/ai/aitest"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/lti/ltitest"
	"github.com/tryout-judge/tryout/server/internal/remote/natstest"
)

const marker = "XYZZYPLUGH"

// telltales are programs that put their input everywhere that they can.
var telltales = []string{
	"print(input())",
	"import sys; print(input(), file=sys.stderr)",
	"raise ValueError(input())",
	"exec(input() + ' ?')",
	"import sys; sys.exit(input())",
	"print('crash')",
	"word = input(); open(word + '.png', 'w').write(word); open('left.in', 'w').write(word); import turtle; turtle.write(word)",
	// Classes that insights would name, and that the queue of missing cards would keep.
	"raise type(input().split()[0] + 'Error', (Exception,), {})",
	"raise type(input().split()[0] + 'Error', (Exception,), {'__module__': 'json'})",
}

func workbenchQuestions() object {
	echo := api.SolutionRequest{Solution: "solutions/accepted/echo.py"}
	echo.Draft.Write = []api.ProblemFile{{Name: echo.Solution, Content: telltales[0]}}
	crash := api.Tentative{Draft: api.Edit{Write: []api.ProblemFile{{Name: "checker-examples/partial/1.out", Content: "crash"}}}}
	return object{"outline": "{}", "checks": "{}", "findings": crash, "outputs": echo, "trials": echo}
}

// startSearch starts a server with every feature on, whose teacher has published the problem "secret".
func startSearch(t *testing.T, flags ...string) (s *search, root, teacher client) {
	s = &search{model: aitest.Start(t, aitest.Say(safe)), statuses: map[string][]int{}}
	s.Server = start(t, s.model.Flags(append(flags, "--ai-hints", "--ai-review", "--hints-per-minute=1000")...)...)
	root = s.Root()
	teacher = root.Enrol("teacher", api.RoleTeacher)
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
	return s, root, teacher
}

// A student sends the telltales, and then asks for all that there is.
func TestHiddenTestsNeverReachAStudent(t *testing.T) {
	t.Parallel()
	s, root, teacher := startSearch(t)
	campus := root.Campus()
	for name, student := range map[string]client{
		"guest": s.Guest(), "user": root.Enrol("user", api.RoleUser), "another teacher": root.Enrol("other", api.RoleTeacher),
		"the teacher's embed session": embedSession(teacher),
		"a platform's student":        campus.Enter(ltitest.Visit{User: "ann", Course: "cs1", Link: "1", Problem: "secret"}),
		"a platform's instructor":     campus.Enter(ltitest.Visit{User: "ada", Role: "Instructor", Course: "cs1", Link: "1", Problem: "secret"}),
	} {
		if found := findMarker(s.as(student)); found != "" {
			t.Errorf("%s saw …%s", name, found)
		}
	}
	s.checkCoverage(t)

	// Any teacher can read the queue of missing cards, so what the problem's own teacher looks at must not reach it.
	whole := teacher.Submit("secret", telltales[len(telltales)-1]).Result.Cases[1]
	explain(teacher, "", whole)
	if queue := teacher.Do("GET missing-cards", nil).OK().Body; findMarker(string(queue)) != "" || !strings.Contains(whole.Stderr, marker) {
		t.Errorf("the queue holds %s after %q", queue, whole.Stderr)
	}

	// The search means something only if the marker is there to be found.
	for _, code := range telltales[:6] {
		if !bytes.Contains(teacher.Do("POST submissions?wait=true", python(code, "secret")).Body, []byte(marker)) {
			t.Errorf("the teacher does not see what %q did", code)
		}
	}
	// Nor does the model see one, even for the teacher.
	for _, code := range telltales[:5] {
		teacher.Do("POST hints", hintOn(s.model, teacher.Submit("secret", code).RunID)).OK()
	}
	if sent := fmt.Sprint(s.model.Requests()); findMarker(sent) != "" || !strings.Contains(sent, "ValueError: open") {
		t.Errorf("the model was sent a hidden test, or no visible one:\n%s", sent)
	}
	for question, body := range workbenchQuestions() {
		if !bytes.Contains(teacher.Do("POST problems/secret/"+question, body).Body, []byte(marker)) {
			t.Errorf("the teacher's %s shows nothing hidden", question)
		}
	}
	s.checkRecords(root)
	if log := s.Log(); strings.Contains(log, "input()") ||
		strings.Contains(log, "tryout_") || strings.Contains(log, teacher.Password) || strings.Contains(log, s.SetupToken) {
		t.Errorf("the log holds a program or a secret:\n%s", log)
	}
}

func TestHiddenTestsNeverReachAStudentThroughAWorker(t *testing.T) {
	t.Parallel()
	cluster, logFile := natstest.New(t), filepath.Join(t.TempDir(), "log")
	s, root, teacher := startSearch(t, cluster.Flags("server")...)
	log, err := os.Create(logFile)
	check(t, err)
	defer log.Close()
	worker := cluster.WorkerOptions(true)
	worker.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	stop := cluster.Work(worker)

	if found := findMarker(s.as(root.Enrol("user", api.RoleUser))); found != "" {
		t.Errorf("the student saw …%s", found)
	}
	equal(t, "what the teacher sees", teacher.Submit("secret", telltales[0]).Result.Cases[1].Stdout, marker+" input\n")
	s.checkRecords(root)
	stop()
	logged, err := os.ReadFile(logFile)
	check(t, err)
	equal(t, "the marker in the worker's log", findMarker(string(logged)), "")
}

// checkRecords searches what operators pass on to other systems.
func (s *search) checkRecords(root client) {
	for _, record := range []string{"/metrics", "reviews?limit=500", "workers", "lti/platforms"} {
		equal(root.T, "the marker in "+record, findMarker(string(root.Do("GET "+record, nil).OK().Body)), "")
	}
	equal(root.T, "the marker in the log", findMarker(s.Log()), "")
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
