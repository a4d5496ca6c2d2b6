package compare

import (
	"context"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/harness"
	"github.com/tryout-judge/tryout/problems/verdict"
)

const (
	// loopTime is what the rounds of one test may take.
	loopTime = 5 * time.Second
	// callsPerRun converts a number of calls into whole runs, for programs that cannot be called in a loop.
	callsPerRun = 50
	// startCost is charged for each run on top of its CPU time, so that the budget bounds their number too.
	startCost = 2 * time.Millisecond
)

// passes is how often the tests are gone through, if by whole runs.
func (c *contest) passes() int {
	if c.Micro {
		return min(max(1, c.Number/callsPerRun), MaxRepeats)
	}
	return c.Repeats
}

// measure lets the solutions take turns, so that a change in the machine's load meets all of them alike.
func (c *contest) measure(ctx context.Context) {
	passes, racing := c.passes(), c.racing()
	cannotLoop := func(e *entrant) bool { return !harness.CanLoop(e.Job.Language, e.pinned("").Problem) }
	c.result.InProcess = c.Micro && !slices.ContainsFunc(racing, cannotLoop)
	c.total = c.done + len(racing)*passes
	if c.result.InProcess {
		passes, c.total = 1, c.done+2*len(racing)
	}

	for pass := 1; pass <= passes && ctx.Err() == nil; pass++ {
		before := c.spent
		c.inTurn(func(e *entrant, share time.Duration) { c.timeRuns(ctx, e, share) })
		if c.Budget > 0 && pass < passes && c.spent+2*(c.spent-before) > c.Budget {
			c.result.Shortened = true
			break
		}
	}
	if c.result.InProcess {
		c.inTurn(func(e *entrant, share time.Duration) { c.timeCalls(ctx, e, share) })
	}
	c.done = c.total - 1
	c.step()
}

// inTurn offers each entrant an equal share of what is left of the budget, or zero if there is no budget.
func (c *contest) inTurn(turn func(e *entrant, share time.Duration)) {
	racing := c.racing()
	left := min(c.Budget, max(c.Budget-c.spent, time.Second))
	for _, e := range racing {
		turn(e, left/time.Duration(len(racing)))
		c.step()
	}
}

func (c *contest) timedJob(e *entrant, share time.Duration) judge.Job {
	job := e.pinned(e.placing.Engine)
	job.Timing, job.CPUBudget = &judge.Timing{}, share
	if p := job.Problem; c.Micro {
		p.Tests = p.Tests[:min(len(p.Tests), c.MicroTests)]
	}
	return job
}

func (c *contest) timeRuns(ctx context.Context, e *entrant, share time.Duration) {
	v := c.take(ctx, e, c.timedJob(e, share))
	e.figures.MemoryKB, e.figures.Work = max(e.figures.MemoryKB, v.MemoryKB), 0
	e.slowest = duration(v.TimeMS)
	for _, each := range v.Cases {
		e.figures.Work += each.Timing.Work
	}
}

func (c *contest) timeCalls(ctx context.Context, e *entrant, share time.Duration) {
	job := c.timedJob(e, share)
	tests := job.Problem.Tests
	loop := &harness.Loop{Number: c.Number, Time: loopTime}
	if share > 0 {
		loop.Time = min(loopTime, share/time.Duration(2*len(tests)))
	}
	job.Timing.Loop = loop
	// It is known what a call takes, so a hang need not wait for the problem's own limit.
	for i := range tests {
		tests[i].Limits.Time = 4*e.slowest + 100*time.Millisecond
	}
	e.samples, e.figures.Runs = nil, 0
	v := c.take(ctx, e, job)
	for _, each := range v.Cases {
		c.result.Shortened = c.result.Shortened || each.Timing.Runs < harness.Rounds*c.Number
	}
	// Only the host's Python can trace its heap. Without one, the figure is left out.
	if !e.failed() && e.placing.Engine == verdict.Wasm && e.Job.Problem.Engine != verdict.Wasm {
		job.Problem.Engine, loop.Number = verdict.Native, 1
		job.CPUBudget = min(share, max(share-cost(v), 1))
		v = c.judge(ctx, job)
	}
	for _, each := range v.Cases {
		if each.Timing != nil {
			e.figures.HeapBytes = max(e.figures.HeapBytes, each.Timing.HeapBytes)
		}
	}
}

// take runs a timed job and keeps its samples. If the entrant fails, it gives no cases.
func (c *contest) take(ctx context.Context, e *entrant, job judge.Job) verdict.Verdict {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// One failure settles it, and a solution that hangs would hang on every test.
	var failure *verdict.Case
	job.Observer.Case = func(each verdict.Case) {
		c.spent += duration(each.TimeMS) + startCost
		if failure == nil && !each.Status.Passed() && each.Status != verdict.Skipped {
			failure = &each
			stop()
		}
	}
	v := c.judge(ctx, job)
	if failure != nil {
		v = verdict.Verdict{Status: failure.Status, Cases: []verdict.Case{*failure}}
	}
	if len(v.Cases) == 0 || slices.ContainsFunc(v.Cases, func(each verdict.Case) bool { return each.Timing == nil }) {
		e.fail(v)
		return verdict.Verdict{}
	}

	rounds := harness.Rounds
	for _, each := range v.Cases {
		rounds = min(rounds, len(each.Timing.SamplesMS))
		e.figures.Runs += each.Timing.Runs
	}
	for round := range rounds {
		var sum float64
		for _, each := range v.Cases {
			sum += each.Timing.SamplesMS[round]
		}
		e.samples = append(e.samples, sum/float64(len(v.Cases)))
	}
	return v
}

func cost(v verdict.Verdict) (total time.Duration) {
	for _, each := range v.Cases {
		total += duration(each.TimeMS)
	}
	return total
}

func duration(ms float64) time.Duration {
	return time.Duration(ms * float64(time.Millisecond))
}
