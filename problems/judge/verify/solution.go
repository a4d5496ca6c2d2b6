// Package verify holds a problem to its author's promises: that each labelled solution gets the verdict
// of its label, and that the checker accepts what it should and nothing else.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// A Judge is a *judge.Judge, or a queue in front of one.
type Judge interface {
	Check(job judge.Job) error
	Run(ctx context.Context, job judge.Job) verdict.Verdict
}

// A Trial is one labelled solution, judged.
type Trial struct {
	Solution problems.Solution
	// Ran is false for a solution that cannot run here, such as one in a language that Tryout lacks.
	Ran     bool
	Verdict verdict.Verdict
	// Fault says how the label was not met, or why the solution did not run. It is empty if all is well.
	Fault string
}

// Failed reports whether the solution ran and broke its label's promise.
func (t Trial) Failed() bool {
	return t.Ran && t.Fault != ""
}

// Solution judges one of a problem's solutions and holds the verdict against its label.
func Solution(ctx context.Context, j Judge, job judge.Job, solution problems.Solution) Trial {
	job.Language, job.Files = solution.Language, solution.Files
	if job.Problem.Kind == problems.SubmitAnswer && len(solution.Files) > 0 {
		job.Answer = solution.Files[0].Content
	}
	trial := Trial{Solution: solution}
	if refusal, ok := errors.AsType[*judge.Refusal](j.Check(job)); ok {
		trial.Fault = refusal.Message
		if refusal.Code == judge.UnknownLanguage {
			trial.Fault = fmt.Sprintf("Tryout has no language %q", solution.Language)
		}
		return trial
	}
	trial.Ran, trial.Verdict = true, j.Run(ctx, job)
	trial.Fault = broken(solution.Label, trial.Verdict)

	// The promised failure may lie among the tests that an earlier failure skipped.
	skipped := func(c verdict.Case) bool { return c.Status == verdict.Skipped }
	if trial.Fault != "" && slices.ContainsFunc(trial.Verdict.Cases, skipped) {
		job.Problem, job.Observer = ungrouped(job.Problem, job.Problem.Tests...), judge.Observer{}
		trial.Fault = broken(solution.Label, j.Run(ctx, job))
	}
	trial.Fault = cmp.Or(trial.Fault, wrongScore(solution.Label, trial.Verdict))
	return trial
}

// ungrouped returns p with only these tests, every one of which runs.
func ungrouped(p *problems.Problem, tests ...problems.Test) *problems.Problem {
	flat := *p
	flat.Tests, flat.Groups, flat.Scoring = slices.Clone(tests), nil, problems.Scoring{}
	for i := range flat.Tests {
		flat.Tests[i].Group = ""
	}
	return &flat
}

// broken says how a verdict breaks a label's promises about statuses, or returns "".
func broken(label problems.Label, v verdict.Verdict) string {
	cases := v.Cases
	if len(cases) == 0 || v.Status == verdict.Cancelled {
		cases = []verdict.Case{{Status: v.Status, Message: v.CompileOutput + v.Message}}
	}
	if v.Status == verdict.SystemError && v.Message != "" {
		return "SE: " + v.Message
	}
	for _, promise := range append([]problems.Promise{{Allowed: label.Allowed, Required: label.Required}}, label.Also...) {
		if fault := wrongStatuses(promise, cases); fault != "" {
			return fault
		}
	}
	return ""
}
