package verify

import (
	"context"
	"fmt"
	"slices"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// A Finding is something wrong with a problem's checker, or, if it is not Fatal, something suspect.
type Finding struct {
	Message string
	Fatal   bool
}

// nonsenseTests is how many tests are enough to show how a checker treats nonsense.
const nonsenseTests = 5

// Checker tries the problem's way of checking on the expected outputs, on the examples saved with it,
// and on empty and garbage output. Each kind of fault is reported once.
func Checker(ctx context.Context, j Judge, job judge.Job) []Finding {
	p := job.Problem
	if p.Kind == problems.Interactive {
		return nil
	}
	try := func(test problems.Test, output *sandbox.Blob) verdict.Case {
		job.Problem, job.Answer, job.Observer = ungrouped(p, test), output, judge.Observer{}
		job.Problem.Kind, job.Problem.Tests[0].Points = problems.SubmitAnswer, nil
		if output == nil {
			job.Answer = sandbox.Text("")
		}
		v := j.Run(ctx, job)
		if len(v.Cases) == 0 {
			return verdict.Case{Status: v.Status, Message: v.Message}
		}
		return v.Cases[0]
	}
	var findings []Finding
	found := func(fatal bool, what string, test problems.Test, c verdict.Case) {
		message := fmt.Sprintf("the checker gives %s to %s on test %s", c.Status, what, test.Name)
		if c.Message != "" {
			message += ": " + c.Message
		}
		findings = append(findings, Finding{Message: message, Fatal: fatal})
	}

	checked := slices.DeleteFunc(slices.Clone(p.Tests), func(test problems.Test) bool {
		return test.Style == problems.Unittest || !check.UsesProgram(p, p.CompareFor(test))
	})
	// A test without an expected output has nothing that must pass, and empty output may be right for it.
	checked = slices.DeleteFunc(checked, func(test problems.Test) bool { return test.Expected.Size() == 0 })
	for _, test := range checked {
		if c := try(test, test.Expected); c.Status != verdict.Accepted && c.Status != verdict.Partial {
			found(true, "the expected output", test, c)
			return findings
		}
	}
	for _, nonsense := range []struct{ what, text string }{{"empty output", ""}, {"garbage output", "#garbage? -7e9 {]\n\x01 zz\n"}} {
		for _, test := range checked[:min(len(checked), nonsenseTests)] {
			if c := try(test, sandbox.Text(nonsense.text)); c.Status != verdict.WrongAnswer {
				found(false, nonsense.what, test, c)
				break
			}
		}
	}
	for _, example := range p.Examples {
		test := p.Tests[slices.IndexFunc(p.Tests, func(test problems.Test) bool { return test.Name == example.Test })]
		if c := try(test, example.Output); c.Status != example.Want {
			found(true, fmt.Sprintf("the example %s, which should get %s,", example.Name, example.Want), test, c)
		}
	}
	return findings
}
