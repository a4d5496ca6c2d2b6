package workbench

import (
	"context"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// Checks follow the author's typing, so they take a sample. Findings and Impact leave nothing out.
const (
	maxPasted     = 50
	maxReferences = 10
	maxExamples   = 100
	shownBytes    = 8 << 10
	garbage       = "#garbage? -7e9 {]\n"
)

const outOfTime = "the checker passed its time limit"

// failedLine finds the line in the words of a check.ScriptError.
var failedLine = regexp.MustCompile(`^(?:checker: )?the checker failed at line (\d+): `)

// An attempt is an output to judge, with what is already known of it.
type attempt struct {
	api.Check
	test   problems.Test
	output *sandbox.Blob
}

// Check judges outputs as the draft would if a program had printed them.
func (s *Service) Check(ctx context.Context, caller auth.Caller, id string, request api.CheckRequest) (api.Checks, error) {
	return onBench(ctx, s, caller, id, request.Draft, func(ctx context.Context, b bench) (checks api.Checks, err error) {
		tests := b.checkedTests()
		if len(tests) == 0 {
			return checks, api.Invalid("nothing_to_check", "An interactor or a suite judges this problem, so it has no outputs to check.")
		}
		if len(request.Pasted) > maxPasted {
			return checks, api.TooLarge("too_many_outputs", "Up to %d outputs can be tried at once.", maxPasted)
		}
		byName := make(map[string]problems.Test, len(tests))
		for _, test := range tests {
			byName[test.Name] = test
		}
		var pasted, references, nonsense, examples []attempt
		for _, output := range request.Pasted {
			test, ok := byName[output.Test]
			if !ok {
				return checks, api.NotFound("test_not_found", "The problem has no test %.200q.", output.Test)
			}
			pasted = append(pasted, attempt{test: test, output: sandbox.Text(output.Output)})
		}
		for _, test := range tests[:min(len(tests), maxReferences)] {
			references = append(references, attempt{api.Check{Want: verdict.Accepted}, test, test.Expected})
		}
		// Where nothing is expected, empty output may be right.
		if i := slices.IndexFunc(tests, func(t problems.Test) bool { return t.Expected.Size() > 0 }); i >= 0 {
			for _, text := range []string{"", garbage} {
				nonsense = append(nonsense, attempt{api.Check{Want: verdict.WrongAnswer}, tests[i], sandbox.Text(text)})
			}
		}
		for _, example := range b.problem.Examples {
			if test, ok := byName[example.Test]; ok && len(examples) < maxExamples {
				known := api.Check{Want: example.Want, File: "checker-examples/" + example.Name}
				examples = append(examples, attempt{known, test, example.Output})
			}
		}
		past, err := s.pastAttempts(caller, id, b, byName)
		if err != nil {
			return checks, err
		}

		all := b.checkAll(ctx, s.parallelism(), slices.Concat(pasted, references, nonsense, examples, past))
		take := func(attempts []attempt) (taken []api.Check) {
			taken, all = all[:len(attempts)], all[len(attempts):]
			return taken
		}
		return api.Checks{
			Pasted: take(pasted), References: take(references), Nonsense: take(nonsense), Examples: take(examples), Past: take(past),
		}, nil
	})
}

// checkAll skips what is left once the checker runs out of time, so that an endless loop is reported after one limit.
func (b bench) checkAll(ctx context.Context, parallelism int, attempts []attempt) []api.Check {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	checks := make([]api.Check, len(attempts))
	var running errgroup.Group
	running.SetLimit(parallelism)
	for i, a := range attempts {
		running.Go(func() error {
			c := b.check(ctx, a)
			if c.Status == verdict.SystemError && c.Message == outOfTime {
				stop()
			} else if ctx.Err() != nil {
				c.Status, c.Want, c.Message = verdict.Skipped, "", ""
			}
			checks[i] = c
			return nil
		})
	}
	_ = running.Wait() // none fails
	return checks
}

// checkedTests are those that are judged by their output.
func (b bench) checkedTests() []problems.Test {
	return slices.DeleteFunc(slices.Clone(b.problem.Tests), func(test problems.Test) bool {
		return test.Style == problems.Unittest || b.problem.Kind == problems.Interactive
	})
}

func (b bench) check(ctx context.Context, a attempt) api.Check {
	job := judge.Job{Problem: b.unscored(a.test), Answer: a.output}
	job.Problem.Kind = problems.SubmitAnswer
	if job.Answer == nil {
		job.Answer = sandbox.Text("")
	}
	v := b.Run(ctx, job)

	c := a.Check
	c.Test, c.Input, c.Expected = a.test.Name, excerpt(a.test.Input, shownBytes), excerpt(a.test.Expected, shownBytes)
	c.Output, c.Truncated = excerpt(a.output, shownBytes), a.output.Size() > shownBytes
	c.Status, c.Message = v.Status, v.Message
	if len(v.Cases) > 0 {
		c.Status, c.Message, c.Printed = v.Cases[0].Status, v.Cases[0].Message, v.Cases[0].JudgeMessage
	}
	if v.MaxScore > 0 {
		c.Credit = v.Score / v.MaxScore
	}
	if match := failedLine.FindStringSubmatch(c.Message); match != nil && c.Status == verdict.SystemError {
		c.Line, _ = strconv.Atoi(match[1])
		c.Message = c.Message[len(match[0]):]
	}
	return c
}
