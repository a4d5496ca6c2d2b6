package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/recording"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

// recordings are what a Python run can leave beside its output.
type recordings struct {
	Trace   bool   `env:"-" help:"List a Python program's steps: each line, what it changed and what it printed."`
	Drawing string `env:"-" placeholder:"FILE" help:"Where to save what turtle draws (default: NAME.turtle.svg for NAME.py)."`
}

// prepare makes a free run a traced one, if that was asked for. The listing then has its output, and so
// only a person who may have to answer a prompt sees that as it comes.
func (r recordings) prepare(job *judge.Job) {
	if r.Trace {
		job.Trace = &judge.Tracing{}
		if !terminal.Is(os.Stdin) || !job.Terminal {
			job.Observer.Output = nil
		}
	}
}

// show prints a verdict's trace and saves its drawing, if it has them.
func (r recordings) show(v verdict.Verdict, entry string) error {
	if v.Trace != nil {
		fmt.Print(terminal.StyleFor(os.Stdout).Trace(*v.Trace))
	}
	if len(v.Cases) == 0 || v.Cases[0].Drawing == nil {
		return nil
	}
	drawing := *v.Cases[0].Drawing
	name := cmp.Or(r.Drawing, strings.TrimSuffix(filepath.Base(entry), filepath.Ext(entry))+".turtle.svg")
	if err := os.WriteFile(name, []byte(recording.SVG(drawing)), 0o644); err != nil {
		return fmt.Errorf("saving the drawing: %w", err)
	}
	fmt.Fprintf(os.Stderr, "The drawing is in %s.\n", terminal.Plain(name))
	if drawing.Truncated {
		warn("the program drew more than is kept, so the drawing is not whole")
	}
	return nil
}

// traceTest steps one solution through one of its tests.
func traceTest(ctx context.Context, g *grading.Grader, solutions []grading.Solution, test string) error {
	if len(solutions) != 1 {
		return errors.New("--trace steps through one solution: name its file")
	}
	solution := solutions[0]
	if solution.Err != nil {
		return solution.Err
	}
	task, err := g.Open(ctx, solution.Tests)
	if err != nil {
		return err
	}
	defer task.Close()
	job, err := task.Job(solution)
	if err != nil {
		return err
	}
	// Tests on the user's own disk are hidden from nobody, as grade's reports show.
	p := *job.Problem
	p.Tests = slices.Clone(p.Tests)
	for i := range p.Tests {
		p.Tests[i].Visible = true
	}
	job.Problem, job.Trace = &p, &judge.Tracing{Test: test}
	if err := g.Judge.Check(job); err != nil {
		return err
	}
	v := g.Judge.Run(ctx, job)
	if err := (recordings{}).show(v, solution.Path); err != nil {
		return err
	}
	fmt.Print(terminal.StyleFor(os.Stdout).FirstFailure(v))
	if len(v.Cases) == 0 {
		v.CompileOutput = ""
		return concludeRun(v)
	}
	if !v.Status.Passed() {
		return exitFailed
	}
	return nil
}
