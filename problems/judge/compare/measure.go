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
	// rounds is how many loops of calls each test gets, and loopTime what one of them may take.
	rounds   = 5
	loopTime = time.Second
	// tracingCost is how many times longer a call may take while its heap is traced.
	tracingCost = 20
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

func (c *contest) measure(ctx context.Context) {
	racing := c.racing()
	c.result.InProcess = c.Micro && !slices.ContainsFunc(racing, func(e *entrant) bool {
		return e.slowest > loopTime || !harness.CanLoop(e.Job.Language, e.pinned("").Problem)
	})
	timeRuns := func(e *entrant, share time.Duration) { c.timeRuns(ctx, e, share) }
	if c.result.InProcess {
		c.total = c.done + len(racing)*(rounds+2)
		c.inTurn(timeRuns) // for the work and the memory
		for _, e := range racing {
			e.samples, e.figures.Runs = nil, 0
		}
		c.repeat(ctx, rounds, func(e *entrant, share time.Duration) { c.timeCalls(ctx, e, share) })
		c.inTurn(func(e *entrant, share time.Duration) { c.traceHeap(ctx, e, share) })
	} else {
		c.total = c.done + len(racing)*c.passes()
		c.repeat(ctx, c.passes(), timeRuns)
	}
	c.done = c.total - 1
	c.step()
}

// repeat lets the solutions take turns, so that a change in the machine's load meets all of them alike.
func (c *contest) repeat(ctx context.Context, passes int, turn func(e *entrant, share time.Duration)) {
	for pass := 1; pass <= passes && ctx.Err() == nil; pass++ {
		before := c.spent
		c.inTurn(turn)
		if c.Budget > 0 && pass < passes && c.spent+2*(c.spent-before) > c.Budget {
			c.result.Shortened = true
			return
		}
	}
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
	loop := harness.Loop{Number: c.Number, Time: loopTime}
	// It is known what a call takes, so a hang need not wait for the problem's own limit.
	job := looped(c.timedJob(e, share), &loop, 4*e.slowest)
	if share > 0 {
		loop.Time = min(loopTime, share/time.Duration(rounds*len(job.Problem.Tests)))
	}
	for _, each := range c.take(ctx, e, job).Cases {
		c.result.Shortened = c.result.Shortened || each.Timing.Runs < c.Number
	}
}

// traceHeap leaves the figure out if tracing would take too long, or fails.
func (c *contest) traceHeap(ctx context.Context, e *entrant, share time.Duration) {
	traced := tracingCost * e.slowest
	if traced > rounds*loopTime {
		return
	}
	job := looped(c.timedJob(e, share), &harness.Loop{Time: loopTime}, traced)
	v := c.judge(ctx, job)
	c.spent += cost(v)
	for _, each := range v.Cases {
		if each.Timing != nil {
			e.figures.HeapBytes = max(e.figures.HeapBytes, each.Timing.HeapBytes)
		}
	}
}

// looped gives each test's calls limit on top of the loop's own time.
func looped(job judge.Job, loop *harness.Loop, limit time.Duration) judge.Job {
	job.Timing.Loop = loop
	for i := range job.Problem.Tests {
		job.Problem.Tests[i].Limits.Time = limit + 100*time.Millisecond
	}
	return job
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

	var sum float64
	for _, each := range v.Cases {
		sum += each.Timing.MS
		e.figures.Runs += each.Timing.Runs
	}
	e.samples = append(e.samples, sum/float64(len(v.Cases)))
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
