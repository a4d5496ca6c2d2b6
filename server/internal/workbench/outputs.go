package workbench

import (
	"context"
	"errors"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// maxOutputBytes is what one answer carries, so that it can come back as one edit. The first file always fits.
const maxOutputBytes = 24 << 20

// Outputs runs a solution on every test that has a file of expected output, and gives the files that would change.
func (s *Service) Outputs(ctx context.Context, caller auth.Caller, id string, request api.SolutionRequest) (api.Outputs, error) {
	return onBench(ctx, s, caller, id, request.Draft, func(ctx context.Context, b bench) (api.Outputs, error) {
		solution, err := b.solution(request.Solution)
		if err != nil {
			return api.Outputs{}, err
		}
		tests := slices.DeleteFunc(b.checkedTests(), func(t problems.Test) bool { return outputFile(b.files, t) == "" })
		if len(tests) == 0 || b.problem.Kind != problems.Batch {
			return api.Outputs{}, api.Invalid("nothing_to_fill", "No test of this problem has an expected output that a program can make.")
		}
		// Neither a checker nor a comparison may fail on the expected outputs that are about to go.
		job := judge.Job{Language: solution.Language, Files: solution.Files, Problem: b.unscored(tests...)}
		job.Problem.Checker, job.Problem.Compare = nil, problems.Compare{}
		for i := range job.Problem.Tests {
			job.Problem.Tests[i].Compare = nil
		}
		if err := b.Check(job); err != nil {
			return api.Outputs{}, err
		}
		printed := collector{seen: map[string]bool{}, changed: map[string][]byte{}}
		job.Observer.Checking = printed.take
		v := b.Run(ctx, job)
		if len(v.Cases) == 0 {
			return api.Outputs{}, api.Invalid("solution_failed", "%s did not run:\n%s", solution.Path, explanation(v))
		}

		outputs := api.Outputs{Files: []api.ProblemFile{}, Failures: []verdict.Case{}, More: printed.more}
		for i, c := range v.Cases {
			output, changed := printed.changed[c.Name]
			switch {
			case c.Status != verdict.Accepted && c.Status != verdict.WrongAnswer, !printed.seen[c.Name]:
				outputs.Failures = append(outputs.Failures, c)
			case !utf8.Valid(output):
				c.Message = "The output is not UTF-8 text."
				outputs.Failures = append(outputs.Failures, c)
			case changed:
				outputs.Files = append(outputs.Files, api.ProblemFile{Name: outputFile(b.files, tests[i]), Content: string(output)})
			}
		}
		return outputs, printed.err
	})
}

// A collector keeps the outputs that differ from the expected ones. Of two engines' outputs, the later stands.
type collector struct {
	mu      sync.Mutex
	seen    map[string]bool
	changed map[string][]byte
	bytes   int
	more    bool
	err     error
}

func (c *collector) take(test problems.Test, output *sandbox.Blob) {
	data, err := output.ReadAll()
	same := holds(test.Expected, string(data))

	c.mu.Lock()
	defer c.mu.Unlock()
	c.seen[test.Name], c.err = true, errors.Join(c.err, err)
	c.bytes -= len(c.changed[test.Name])
	delete(c.changed, test.Name)
	switch {
	case same:
	case c.bytes > 0 && c.bytes+len(data) > maxOutputBytes:
		c.more = true
	default:
		c.changed[test.Name], c.bytes = slices.Clone(data), c.bytes+len(data)
	}
}
