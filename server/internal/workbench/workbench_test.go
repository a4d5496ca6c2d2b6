package workbench_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestMain(m *testing.M) { languagetest.Main(m) }

const offByOne = "print(sum(map(int, input().split())) + 1)"

// teacher has the problem sum, with the tests sample/1 (0 + 1), 1 (1 + 1) and 2 (2 + 1).
func teacher(t *testing.T, flags ...string) servertest.Client {
	t.Parallel()
	root := servertest.Start(t, append(flags, "--problems", t.TempDir(), "--submits-per-minute=1000")...).Root()
	root.Publish("sum", 3)
	return root
}

// writing makes a draft of names and contents in turn.
func writing(files ...string) (tentative api.Tentative) {
	for i := 0; i < len(files); i += 2 {
		tentative.Draft.Write = append(tentative.Draft.Write, api.ProblemFile{Name: files[i], Content: files[i+1]})
	}
	return tentative
}

func ask[T any](c servertest.Client, question string, request any) T {
	c.T.Helper()
	return servertest.Call[T](c, "POST problems/sum/"+question, request)
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s is %.300q, want %.300q", what, text, want)
	}
}

func summary(checks []api.Check) (lines []string) {
	for _, c := range checks {
		lines = append(lines, fmt.Sprintf("%s:%s>%s", c.Test, c.Want, c.Status))
	}
	return lines
}

func TestChecksFollowTheDraft(t *testing.T) {
	c := teacher(t)
	c.Submit("sum", offByOne)
	c.Submit("sum", offByOne)
	checks := ask[api.Checks](c, "checks", api.CheckRequest{
		Tentative: writing(
			"checker.py", "def check(stdin, stdout, answer):\n    print('saw', stdout.strip())\n"+
				"    return {'score': 1 / (1 + abs(int(stdout) - int(answer)))}",
			"checker-examples/wrong_answer/1.far.out", "9", "tests/2.in", "1 2\n",
		),
		Pasted: []api.PastedOutput{{Test: "1", Output: "5"}},
	})
	expect(t, "the pasted output's credit and prints", []any{checks.Pasted[0].Credit, checks.Pasted[0].Printed}, "[0.25 saw 5]")
	expect(t, "references", summary(checks.References), "[sample/1:AC>AC 1:AC>AC 2:AC>AC]")
	expect(t, "examples", summary(checks.Examples), "[1:WA>PARTIAL]")
	expect(t, "past outputs, less repeats and the changed test", summary(checks.Past), "[sample/1:WA>PARTIAL 1:WA>PARTIAL]")
	expect(t, "nonsense", summary(checks.Nonsense), "[sample/1:WA>SE sample/1:WA>SE]")
	expect(t, "the revision", servertest.Call[api.Workspace](c, "GET problems/sum/files", nil).Revision, "1")
}

func TestFailuresHaveTheirLine(t *testing.T) {
	c := teacher(t)
	for _, checker := range [][]string{
		{"checker.py", "def check(stdin, stdout, answer):\n    return 1 / 0"},
		{"checker.py", "def check(stdin, stdout, answer):\n    return )"},
		{"checker.js", "function check() {\n  return missing;\n}"},
		{"checker.js", "function check() {\n  return );\n}"},
	} {
		got := ask[api.Checks](c, "checks", writing(checker...)).References[0]
		if got.Status != verdict.SystemError || got.Line != 2 || !strings.Contains(got.Message, "Error") {
			t.Errorf("%q gives %+v", checker[1], got)
		}
	}
	outline := ask[api.Outline](c, "outline", writing("problem.toml", "[scoring]\nscript = '''\n@a = 1;\n@b = * 2;'''"))
	if faults := outline.ScriptFaults; outline.Fault == "" || len(faults) != 1 || faults[0].Line != 2 || faults[0].Column != 6 {
		t.Errorf("a broken script gives %+v", outline)
	}
}

func TestAnEndlessCheckerIsReportedOnce(t *testing.T) {
	checks := ask[api.Checks](teacher(t), "checks", api.CheckRequest{
		Tentative: writing("checker.py", "while True: pass", "problem.toml", "checker.time_ms = 50"),
		Pasted:    slices.Repeat([]api.PastedOutput{{Test: "1"}}, 50),
	})
	if !slices.Contains(summary(checks.Pasted), "1:>SE") {
		t.Errorf("none failed: %v", summary(checks.Pasted))
	}
	expect(t, "references", summary(checks.References), "[sample/1:>SKIPPED 1:>SKIPPED 2:>SKIPPED]")
}

func TestOutputsAreWhole(t *testing.T) {
	c := teacher(t)
	request := api.SolutionRequest{Solution: "solutions/accepted/a.py"}
	request.Tentative = writing(
		request.Solution, "a = int(input().split()[0])\nprint([1, 'x' * 300_000][a])",
		"checker.py", "def check(stdin, stdout, answer): raise ValueError",
	)
	outputs := ask[api.Outputs](c, "outputs", request)
	if len(outputs.Files) != 1 || len(outputs.Failures) != 1 {
		t.Fatalf("got %.500v", outputs)
	}
	expect(t, "the changed file", outputs.Files[0].Name+outputs.Files[0].Content, "tests/1.out"+strings.Repeat("x", 300_000)+"\n")
	expect(t, "the failure", []any{outputs.Failures[0].Name, outputs.Failures[0].Status}, "[2 RE]")

	request.Tentative = writing(request.Solution, "print(")
	c.Do("POST problems/sum/outputs", request).Refused(400, "solution_failed", "SyntaxError")
}

func TestVerifying(t *testing.T) {
	c := teacher(t)
	for path, fault := range map[string]bool{"solutions/accepted/a.py": true, "solutions/wrong_answer/a.py": false} {
		trial := ask[api.Trial](c, "trials", api.SolutionRequest{Tentative: writing(path, offByOne), Solution: path})
		if trial.Result.Status != verdict.WrongAnswer || (trial.Fault != "") != fault {
			t.Errorf("%s gives %s and the fault %q", path, trial.Result.Status, trial.Fault)
		}
	}
	findings := ask[api.Findings](c, "findings", writing("checker.js", "return false")).Findings
	expect(t, "findings", findings, "[{the checker gives WA to the expected output on test sample/1 true}]")
}

func TestImpactCoversEverySubmissionAndChangesNone(t *testing.T) {
	c := teacher(t)
	student := c.Enrol("student", api.RoleUser)
	first := student.Submit("sum", offByOne)
	for range 17 {
		c.Submit("sum", servertest.SumSolution)
	}
	request := api.ImpactRequest{Tentative: writing("checker.js", "return Math.abs(stdout - answer) <= 1")}
	page := ask[api.Impact](c, "impact", request)
	request.After = page.Next
	last := ask[api.Impact](c, "impact", request)
	if page.Judged+last.Judged != 18 || len(page.Changes) != 0 || len(last.Changes) != 1 || last.Next != "" {
		t.Fatalf("got %+v and then %+v", page, last)
	}
	change := last.Changes[0]
	expect(t, "the change", []any{change.Submission.RunID, change.Status, change.Score}, "["+first.RunID+" AC 100]")

	cases := func() any { return servertest.Call[api.Gradebook](c, "GET problems/sum/gradebook", nil).Rows[1].Cases }
	expect(t, "the student's row", cases(), "map[1:WA 2:WA sample/1:WA]")
	student.Submit("sum", "print(2)")
	expect(t, "the row after a better submission", cases(), "map[1:AC 2:WA sample/1:WA]")
}

func TestWorkIsRefusedWhileThePoolIsFull(t *testing.T) {
	c := teacher(t, "--max-active-runs=1")
	socket := c.Dial()
	socket.Send(servertest.Object{"type": "run", "language": "python", "code": "input()"})
	socket.Next(api.ServerStatus)
	c.Do("POST problems/sum/checks", "{}").Refused(429, "too_many_runs")
}

func TestPreviewFindsAttachments(t *testing.T) {
	c := teacher(t)
	edit := writing("attachments/figures/a b.png", "picture").Draft
	edit.Revision = 1
	c.Do("PATCH problems/sum/files", edit).OK()
	url := servertest.Call[api.Problem](c, "GET problems/sum", nil).Attachments[0].URL
	preview := ask[api.Preview](c, "preview", api.PreviewRequest{Markdown: "![](attachments/figures/a%20b.png)<script>x</script>"})
	expect(t, "the preview", strings.TrimSpace(preview.HTML), `<p><img src="`+url+`" alt=""></p>`)
}
