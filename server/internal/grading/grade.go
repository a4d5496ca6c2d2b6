package grading

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// A Result is what became of one solution. If it could not be judged, Err says why and the Verdict is SE.
type Result struct {
	Solution
	Verdict verdict.Verdict
	Cached  bool
	// Warnings about a problem come with the first of its solutions.
	Warnings []string
}

// lookahead bounds how many finished solutions wait in memory behind a slow one.
const lookahead = 64

// Grade judges several solutions at once, and yields their results in order. Once ctx ends, the rest are CANCELLED.
// step is called from any goroutine when one of a solution's total tests is done.
func (g *Grader) Grade(ctx context.Context, solutions []Solution, step func(s Solution, total int)) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		ctx, cancel := context.WithCancel(ctx)
		tasks := g.share(ctx, solutions)
		results := make([]chan Result, len(solutions))
		for i := range results {
			results[i] = make(chan Result, 1)
		}
		// One more than the cores, so that none idles while files are read.
		width := min(g.Judge.Settings().Threads+1, len(solutions))
		queue, queued := make(chan int, lookahead+width), 0
		var workers sync.WaitGroup
		defer workers.Wait()
		defer close(queue)
		defer cancel()
		for range width {
			workers.Go(func() {
				for i := range queue {
					results[i] <- g.grade(ctx, solutions[i], tasks[solutions[i].Tests], step)
				}
			})
		}
		for i := range solutions {
			for ; queued < min(i+cap(queue), len(solutions)); queued++ {
				queue <- queued
			}
			if !yield(<-results[i]) {
				return
			}
		}
	}
}

// A sharedTask is loaded by the first of its solutions to need it, and closed by the last.
type sharedTask struct {
	open  func() (*Task, error)
	first string
	users atomic.Int64
}

func (g *Grader) share(ctx context.Context, solutions []Solution) map[string]*sharedTask {
	tasks := map[string]*sharedTask{}
	for _, s := range solutions {
		if tasks[s.Tests] == nil {
			tasks[s.Tests] = &sharedTask{first: s.Path, open: sync.OnceValues(func() (*Task, error) {
				if ctx.Err() != nil {
					return nil, ctx.Err()
				}
				return g.Open(ctx, s.Tests)
			})}
		}
		tasks[s.Tests].users.Add(1)
	}
	return tasks
}

func (g *Grader) grade(ctx context.Context, s Solution, shared *sharedTask, step func(Solution, int)) Result {
	if s.Err != nil {
		return unjudged(ctx, s, s.Err)
	}
	task, err := shared.open()
	if err != nil {
		return unjudged(ctx, s, err)
	}
	defer func() {
		if shared.users.Add(-1) == 0 {
			_ = task.Close() // it was only read
			shared.open = nil
		}
	}()
	job, err := task.Job(s)
	if err != nil {
		return unjudged(ctx, s, err)
	}
	job.Observer = judge.Observer{Case: func(verdict.Case) { step(s, len(task.Problem.Tests)) }}
	r := Result{Solution: s}
	if s.Path == shared.first {
		r.Warnings = task.Problem.Warnings
	}
	if g.Cache == nil {
		r.Verdict = g.Judge.Run(ctx, job)
	} else if r.Verdict, r.Cached, err = g.Cache.Run(ctx, s.Path, job); err != nil {
		r.Warnings = append([]string{err.Error()}, r.Warnings...)
	}
	return r
}

func unjudged(ctx context.Context, s Solution, err error) Result {
	if ctx.Err() != nil {
		s.Err = nil
		return Result{Solution: s, Verdict: verdict.Unjudged(verdict.Cancelled, "")}
	}
	s.Err = err
	return Result{Solution: s, Verdict: verdict.Unjudged(verdict.SystemError, err.Error())}
}
