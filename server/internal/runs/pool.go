package runs

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/queue"
)

const (
	// maxHeldInput bounds the sources and tests of all unfinished jobs together.
	maxHeldInput = 512 << 20
	// A job up to smallJob is let in past that, or one client with large ones could stop a class from submitting.
	smallJob = 64 << 10
	// A program that takes typed input may wait for it for ever, so a drain gives it only this long.
	liveDrain = time.Second
	retryFull = 2 * time.Second
)

// An Outcome is what operators want to know of a job that has ended.
type Outcome struct {
	Class        queue.Class
	Status       verdict.Status
	Waited, Took time.Duration
}

// A Pool bounds the unfinished runs and submissions, takes them to the queue, and sees them out at the end.
type Pool struct {
	queue     queue.Queue
	maxActive int
	report    func(Outcome)

	work, liveWork context.Context
	stop, stopLive context.CancelFunc
	lentOutput     atomic.Int64

	mu       sync.Mutex
	active   int
	held     int64
	draining bool
	left     sync.WaitGroup
}

// NewPool makes a Pool that tells report of every job that ends.
func NewPool(q queue.Queue, maxActive int, report func(Outcome)) *Pool {
	p := &Pool{queue: q, maxActive: maxActive, report: report}
	p.work, p.stop = context.WithCancel(context.Background())
	p.liveWork, p.stopLive = context.WithCancel(p.work)
	return p
}

// Context ends when a drain runs out of time.
func (p *Pool) Context() context.Context { return p.work }

// Check refuses a job that the judge would not take.
func (p *Pool) Check(job judge.Job) error {
	err := p.queue.Check(job)
	refusal, ok := errors.AsType[*judge.Refusal](err)
	switch {
	case !ok:
		return err
	case refusal.Code == judge.SourceTooLarge:
		return api.TooLarge(refusal.Code, "%s", refusal.Message)
	}
	return api.Invalid(refusal.Code, "%s", refusal.Message)
}

// Admit makes room, until leave, for a job that holds size bytes.
func (p *Pool) Admit(size int64) (leave func(), err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.draining {
		return nil, api.ShuttingDown()
	}
	if p.active >= p.maxActive || size > smallJob && p.held+size > maxHeldInput {
		return nil, api.TooMany(retryFull, "too_many_runs", "The server has all the runs it can hold. Try again in a moment.")
	}
	return p.enter(size), nil
}

// Readmit is Admit for a job that was acknowledged before a restart, and so cannot be refused.
func (p *Pool) Readmit() (leave func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.enter(0)
}

func (p *Pool) enter(size int64) (leave func()) {
	p.active, p.held = p.active+1, p.held+size
	p.left.Add(1)
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.active, p.held = p.active-1, p.held-size
		p.left.Done()
	}
}

// Judge logs a job's progress in run, and calls begun when it first gets a core.
// The caller finishes the run, once all that its readers may then expect is true.
func (p *Pool) Judge(ctx context.Context, run *Run, ticket queue.Ticket, job judge.Job, begun func()) verdict.Verdict {
	defer run.lendOutput(&p.lentOutput)()
	return p.follow(run, ticket, func(ticket queue.Ticket, started func()) verdict.Verdict {
		job.Observer = run.observer(sync.OnceFunc(func() {
			started()
			begun()
		}))
		return p.queue.Run(ctx, ticket, job)
	})
}

// follow tells run of its place in the queue, and the operators of its outcome.
func (p *Pool) follow(run *Run, ticket queue.Ticket, work func(ticket queue.Ticket, begun func()) verdict.Verdict) verdict.Verdict {
	start, waited := time.Now(), time.Duration(0)
	ticket.Waiting, ticket.NoWorker = run.waiting, run.NoWorker
	result := work(ticket, func() { waited = time.Since(start) })
	p.report(Outcome{Class: ticket.Class, Status: result.Status, Waited: waited, Took: time.Since(start)})
	return result
}

// Aside judges a job that nobody follows, with the job's own Observer. The caller has been admitted.
func (p *Pool) Aside(ctx context.Context, ticket queue.Ticket, job judge.Job) verdict.Verdict {
	return p.queue.Run(ctx, ticket, job)
}

// Drain admits no more jobs and waits for those it has. When ctx ends, it cancels them.
func (p *Pool) Drain(ctx context.Context) {
	p.mu.Lock()
	p.draining = true
	p.mu.Unlock()
	defer p.stop()
	defer context.AfterFunc(ctx, p.stop)()
	defer time.AfterFunc(liveDrain, p.stopLive).Stop()
	p.left.Wait()
}

// Health refuses once the Pool takes no more jobs.
func (p *Pool) Health() (api.Health, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.draining {
		return api.Health{}, api.ShuttingDown()
	}
	return api.Health{Status: "ok"}, nil
}

// Load says how busy the server is.
func (p *Pool) Load() api.Load {
	load := p.queue.Load()
	p.mu.Lock()
	defer p.mu.Unlock()
	return api.Load{Threads: load.Threads, Busy: load.Busy, Waiting: load.Waiting, Active: p.active, MaxActive: p.maxActive}
}
