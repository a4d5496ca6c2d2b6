package judge

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tryout-judge/tryout/problems/score"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// lookahead bounds how many finished tests wait in memory behind a slow one.
const lookahead = 64

// grade judges a job against its problem.
func (j *Judge) grade(ctx context.Context, job Job) verdict.Verdict {
	var g *grading
	err := onCore(ctx, job.Cores, func(idleFunc) (err error) {
		job.Observer.Compiling()
		g, err = j.prepare(ctx, job)
		return err
	})
	if err != nil {
		return unjudged(ctx, err)
	}
	sheet, err := score.NewSheet(g.problem)
	if err != nil {
		return unjudged(ctx, err)
	}
	job.Observer.Running(len(g.problem.Tests))
	notes := g.runTests(ctx, sheet)

	v := sheet.Verdict()
	if g.program != nil {
		v.CompileOutput = g.program.CompileOutput
	}
	if notes.overBudget && v.Status != verdict.Cancelled && v.Status != verdict.SystemError {
		v.Status = verdict.TimeLimitExceeded
		v.Message = fmt.Sprintf("The tests together used more than %s of CPU time, so the rest were skipped.", seconds(job.CPUBudget))
	}
	if l := g.language; notes.scaled && v.Message == "" {
		v.Message = fmt.Sprintf("%s ran in WebAssembly, which is slower, so its time limit was multiplied by %g.", l.Name, l.GuestFactor)
	}
	return v
}

// notes are what a Verdict says about the judging itself.
type notes struct {
	overBudget, scaled bool
}

// runTests runs tests on as many cores as are free, and records them in order.
// Whatever depends on earlier tests is decided here, so the number of cores changes no verdict.
func (g *grading) runTests(ctx context.Context, sheet *score.Sheet) notes {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()

	order := sheet.Order()
	slots := make([]slot, len(order))
	for i := range slots {
		slots[i].ctx, slots[i].abandon = context.WithCancel(ctx)
		slots[i].done = make(chan outcome, 1)
	}
	window := make(semaphore, lookahead+g.settings.Threads)
	var next atomic.Int64
	for range min(g.settings.Threads, len(order)) {
		workers.Go(func() {
			for window.Acquire(ctx) == nil {
				i := int(next.Add(1)) - 1
				if i >= len(order) {
					return
				}
				if sheet.Skips(order[i]) {
					slots[i].abandon()
				}
				slots[i].done <- g.judgeTest(slots[i].ctx, g.problem.Tests[order[i]])
			}
		})
	}

	var (
		notes notes
		spent time.Duration
		texts textBudget
	)
	for i, index := range order {
		test := g.problem.Tests[index]
		notes.overBudget = g.job.CPUBudget > 0 && spent+time.Duration(g.checking.Load()) > g.job.CPUBudget
		skipped := notes.overBudget || sheet.Skips(index)
		if skipped {
			slots[i].abandon()
		}
		var o outcome
		select {
		case o = <-slots[i].done:
			window.Release()
		case <-ctx.Done():
		}
		if skipped {
			o = outcome{Case: verdict.Case{Status: verdict.Skipped}}
		}
		o = g.settle(ctx, test, o)
		if ctx.Err() != nil {
			break
		}
		spent += o.spent
		notes.scaled = notes.scaled || o.scaled
		g.job.Observer.Case(sheet.Record(index, texts.fit(describe(test, o.Case)), o.credit, o.points))
	}
	return notes
}

// A slot is one test's place in the order.
type slot struct {
	ctx     context.Context
	abandon context.CancelFunc
	done    chan outcome
}
