package judge

import (
	"context"
	"io"
	"os"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/judge/harness"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// rejectionGrace is how long an interactor has, after the program failed, to reject what it had already been sent.
const rejectionGrace = 500 * time.Millisecond

// A conclusion is what an interactor ended with.
type conclusion struct {
	judgement  check.Judgement
	transcript *sandbox.Blob
	err        error
}

func (c conclusion) rejects() bool {
	return c.err == nil && c.judgement.Status() == verdict.WrongAnswer
}

// converse runs the program against a fresh interactor. Whichever went wrong first decides:
// a rejection beats the crash or timeout that it causes, and a crash beats the rejection of its silence.
func (g *grading) converse(ctx context.Context, test problems.Test, call harness.Call, r *run) outcome {
	// The system's pipes have buffers, which both sides expect.
	fromProgram, programOut, err := os.Pipe()
	if err != nil {
		return failure(err)
	}
	defer fromProgram.Close()
	defer programOut.Close()
	programIn, toProgram, err := os.Pipe()
	if err != nil {
		return failure(err)
	}
	defer programIn.Close()

	programCtx, stopProgram := context.WithCancel(ctx)
	defer stopProgram()
	concluded := make(chan conclusion, 1)
	go func() {
		var c conclusion
		attempt := check.Attempt{Input: test.Input, Expected: test.Expected, Flags: g.problem.CompareFor(test).Flags}
		c.judgement, c.transcript, c.err = g.interactor.Interact(ctx, attempt, r.limits.Wall, fromProgram, toProgram)
		concluded <- c
		if c.rejects() {
			stopProgram()
		}
		_ = toProgram.Close()
		_, _ = io.Copy(io.Discard, fromProgram)
	}()

	spec := call.Spec
	spec.Stdin, spec.Live, spec.Stdout = nil, programIn, io.MultiWriter(&r.stdout, programOut)
	r.Result, err = call.Program.Run(programCtx, r.engine, spec)
	go func() { _, _ = io.Copy(io.Discard, programIn) }()
	o := outcome{Case: r.report(g.language)}

	var c conclusion
	unprompted := false // by the end of the program's output
	if o.Status != verdict.OK {
		select {
		case c = <-concluded:
			unprompted = true
		case <-time.After(rejectionGrace):
		}
	}
	_ = programOut.Close()
	if !unprompted {
		c = <-concluded
	}

	switch {
	case err != nil:
		return failure(err)
	case o.Status != verdict.OK && (!unprompted || (c.err == nil && !c.rejects())):
		return o
	case c.err == nil && c.transcript != nil && c.judgement.Status().Passed() && g.checker != nil:
		return g.check(ctx, test, c.transcript, o)
	}
	o.apply(c.judgement, c.err)
	o.Feedback = c.err == nil && g.problem.ShowFeedback
	return o
}
