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
)

// rejectionGrace is how long an interactor has, after the program failed, to reject what it had already been sent.
const rejectionGrace = 500 * time.Millisecond

// A conclusion is what an interactor ended with.
type conclusion struct {
	check.Conversation
	err error
}

func (c conclusion) rejects() bool {
	return c.err == nil && c.Status() == verdict.WrongAnswer
}

// interact holds the conversation, and holds it again with the interactor on the host
// if WebAssembly was too poor or too slow for the interactor.
func (g *grading) interact(ctx context.Context, test problems.Test, call harness.Call, r *run) outcome {
	o, c := g.converse(ctx, g.interactor, test, call, r)
	keptWaiting := starved(r.Stop, c.CPU, r.limits)
	if (c.Lacks != "" || o.Status == verdict.SystemError || keptWaiting) && ctx.Err() == nil {
		if onHost := g.interactor.OnHost(ctx); onHost != nil {
			*r = run{engine: r.engine, limits: r.limits}
			o, c = g.converse(ctx, onHost, test, call, r)
		}
	}
	o.awaited = c.CPU
	return o
}

// converse runs the program against a fresh interactor. Whichever went wrong first decides:
// a rejection beats the crash or timeout that it causes, and a crash beats the rejection of its silence.
func (g *grading) converse(ctx context.Context, interactor *check.Interactor, test problems.Test, call harness.Call, r *run) (outcome, conclusion) {
	// The system's pipes have buffers, which both sides expect.
	fromProgram, programOut, err := os.Pipe()
	if err != nil {
		return failure(err), conclusion{}
	}
	defer fromProgram.Close()
	defer programOut.Close()
	programIn, toProgram, err := os.Pipe()
	if err != nil {
		return failure(err), conclusion{}
	}
	defer programIn.Close()

	programCtx, stopProgram := context.WithCancel(ctx)
	defer stopProgram()
	concluded := make(chan conclusion, 1)
	go func() {
		var c conclusion
		attempt := check.Attempt{Input: test.Input, Expected: test.Expected, Flags: g.problem.CompareFor(test).Flags}
		c.Conversation, c.err = interactor.Interact(ctx, attempt, r.limits.Wall, fromProgram, toProgram)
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
		return failure(err), c
	case o.Status != verdict.OK && (!unprompted || (c.err == nil && !c.rejects())):
		return o, c
	case c.err == nil && c.Transcript != nil && c.Status().Passed() && g.checker != nil:
		return g.check(ctx, test, c.Transcript, o), c
	}
	o.apply(c.Judgement, c.err)
	o.Feedback = c.err == nil && g.problem.ShowFeedback
	return o, c
}
