package judge

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// opinions is the state of the rule that WebAssembly never costs a student a verdict: a test passes if it
// passes on either engine. The host's interpreter is asked about every test that the guest was too slow, too large
// or too poor for, about the first that failed otherwise, and, once the engines have disagreed, about all.
type opinions struct {
	findHost sync.Once
	host     language.Interpreter
	noHost   error

	// These change only as tests are recorded, in order. A test that starts before it sees a change
	// is put right by settle, so they decide what a test costs and never how it ends.
	asked    bool
	disputed atomic.Bool
	heavy    atomic.Bool
	// alone is set as soon as there is known to be no host.
	alone atomic.Bool
}

// judgeTest does all for a test that does not depend on the tests before it.
func (g *grading) judgeTest(ctx context.Context, test problems.Test) outcome {
	return g.onCore(ctx, func(idle idleFunc) outcome {
		switch {
		case g.program == nil:
			return g.judgeAnswer(ctx, test)
		case g.program.Engines()[0] == verdict.Native:
			return g.hostDecides(ctx, test, idle)
		case len(g.program.Engines()) == 1 || g.alone.Load():
			return g.guestDecides(ctx, test, idle)
		case g.heavy.Load():
			host := g.attempt(ctx, test, verdict.Native, 1, idle)
			if host.Status.Passed() {
				return host
			}
			return g.weigh(ctx, test, g.attempt(ctx, test, verdict.Wasm, 1, idle), host, idle)
		}
		guest := g.attempt(ctx, test, verdict.Wasm, 1, idle)
		switch {
		case guest.Status.Passed() || ctx.Err() != nil:
			return guest
		case guest.outmatched() || guest.Status == verdict.MemoryLimitExceeded || g.disputed.Load():
			return g.askHost(ctx, test, guest, idle)
		}
		guest.doubted = true
		return guest
	})
}

// settle completes an outcome in the light of the tests before it.
func (g *grading) settle(ctx context.Context, test problems.Test, o outcome) outcome {
	if guest := o; guest.doubted && (!g.asked || g.disputed.Load()) {
		g.asked = true
		o = g.onCore(ctx, func(idle idleFunc) outcome { return g.askHost(ctx, test, guest, idle) })
	}
	if o.disputed {
		g.disputed.Store(true)
		g.heavy.CompareAndSwap(false, o.heavy)
	}
	return o
}

func (g *grading) onCore(ctx context.Context, work func(idle idleFunc) outcome) (o outcome) {
	err := ctx.Err()
	if err == nil {
		err = onCore(ctx, g.job.Cores, func(idle idleFunc) error {
			o = work(idle)
			return nil
		})
	}
	if err != nil {
		return failure(err)
	}
	return o
}

// outmatched reports whether a failure may well be the guest's and not the program's.
func (o outcome) outmatched() bool {
	return o.stop == sandbox.CPULimit || o.stop == sandbox.StackOverflow || o.lacks != ""
}

func (g *grading) askHost(ctx context.Context, test problems.Test, guest outcome, idle idleFunc) outcome {
	idle(false)
	g.findHost.Do(func() {
		// The answer serves every test, so one that is abandoned must not cut it short.
		g.host, g.noHost = g.program.Host(context.WithoutCancel(ctx))
		g.alone.Store(g.noHost != nil)
	})
	switch {
	case g.noHost == nil:
		return g.weigh(ctx, test, guest, g.attempt(ctx, test, verdict.Native, 1, idle), idle)
	case guest.stop == sandbox.CPULimit:
		return g.guestDecides(ctx, test, idle)
	}
	return g.explainLack(guest)
}

// weigh chooses between the two engines' outcomes.
func (g *grading) weigh(ctx context.Context, test problems.Test, guest, host outcome, idle idleFunc) outcome {
	chosen := guest
	tooOld := g.host.Older && host.Status == verdict.RuntimeError && guest.Status != verdict.RuntimeError
	switch {
	case host.beats(guest):
		chosen = host
	case guest.beats(host):
	case tooOld && guest.stop == sandbox.CPULimit:
		chosen = g.guestDecides(ctx, test, idle)
	case guest.outmatched() && !tooOld:
		chosen = host
		// A native program that is killed takes its buffered output with it.
		if host.Status == guest.Status && len(guest.Stdout) > len(host.Stdout) {
			chosen.Stdout, chosen.Truncated, chosen.Raw = guest.Stdout, guest.Truncated, guest.Raw
		}
	}
	chosen.spent = guest.spent + host.spent
	chosen.disputed = guest.Status != host.Status || (guest.Stdout != host.Stdout && !guest.outmatched())
	chosen.heavy = guest.outmatched() && host.Status.Passed()
	return chosen
}

func (o outcome) beats(other outcome) bool {
	if o.points != nil && other.points != nil && *o.points != *other.points {
		return *o.points > *other.points
	}
	if o.Status != other.Status {
		return o.Status.Passed() || (o.Status == verdict.Partial && !other.Status.Passed())
	}
	return o.credit > other.credit
}

// guestDecides runs a test with no host to ask, making up for the guest's slowness instead.
func (g *grading) guestDecides(ctx context.Context, test problems.Test, idle idleFunc) outcome {
	return g.explainLack(g.attempt(ctx, test, verdict.Wasm, g.language.GuestFactor, idle))
}

func (g *grading) explainLack(o outcome) outcome {
	if o.lacks == "" || o.Status != verdict.RuntimeError {
		return o
	}
	if len(g.program.Engines()) == 1 {
		o.Message = lackMessage(o.lacks, language.ErrPinned)
	} else if g.noHost != nil {
		o.Message = lackMessage(o.lacks, g.noHost)
	}
	return o
}
