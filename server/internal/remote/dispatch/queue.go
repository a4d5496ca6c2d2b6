// Package dispatch is the Queue of a server that leaves judging to workers, on NATS JetStream.
// It holds every job until the verdict, so NATS may lose anything: what is missing there is sent again.
package dispatch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

const (
	openTimeout = 30 * time.Second
	// rivalWait is how long another server gets to answer. NATS may still list one whose machine has died.
	rivalWait = 2 * time.Second
)

// A Queue implements queue.Queue.
type Queue struct {
	// judge runs nothing. It knows the limits and the languages.
	judge   *judge.Judge
	conn    *link.Conn
	log     *slog.Logger
	timeout time.Duration

	packer parcel.Packer
	layout *layout
	shelf  shelf
	roster roster
	line   line
	// posting has a place for each job that is being sent to NATS, so that a backlog delays no other class or work.
	posting map[queue.Class]chan struct{}

	open       context.Context
	close      context.CancelFunc
	background sync.WaitGroup
}

// Open connects to NATS, makes what it needs there, and drops the jobs of any earlier server.
func Open(settings config.Dispatch, j *judge.Judge, log *slog.Logger) (*Queue, error) {
	conn, err := link.Dial(settings.NATS, log, nats.Name("tryout serve"))
	if err != nil {
		return nil, err
	}
	q := &Queue{judge: j, conn: conn, log: log, timeout: settings.WorkerTimeout}
	q.layout = newLayout(conn, j, q.timeout)
	q.shelf = shelf{conn: conn, layout: q.layout, timeout: q.timeout, items: map[string]*item{}}
	q.roster = roster{version: link.Version(), timeout: q.timeout, log: log, members: map[string]member{}}
	q.line = line{byID: map[string]*job{}, turns: map[turnKey]*turn{}}
	q.posting = map[queue.Class]chan struct{}{}
	for _, class := range []queue.Class{queue.Run, queue.Submission, queue.Rejudge} {
		q.posting[class] = make(chan struct{}, postsAtOnce)
	}
	q.open, q.close = context.WithCancel(context.Background())
	if err := q.start(); err != nil {
		q.Close()
		return nil, err
	}
	return q, nil
}

func (q *Queue) start() error {
	if _, err := q.conn.Request(link.CallSubject, nil, rivalWait); err == nil {
		return errors.New("another Tryout server uses this NATS account: stop it, or give each server an account of its own")
	}
	ctx, cancel := context.WithTimeout(q.open, openTimeout)
	defer cancel()
	site, err := q.layout.prepare(ctx)
	if err == nil {
		err = site.jobs.Purge(ctx)
	}
	if err == nil {
		_, err = q.conn.Subscribe(link.CallSubject, q.receive)
	}
	if err != nil {
		return fmt.Errorf("preparing JetStream on NATS (is it enabled for this user?): %w", err)
	}
	listed := make(chan struct{})
	q.background.Go(func() { q.followWorkers(sync.OnceFunc(func() { close(listed) })) })
	q.background.Go(q.keepInformed)
	select {
	case <-listed:
		return nil
	case <-ctx.Done():
		return errors.New("NATS did not list the workers in time")
	}
}

// Close must follow the end of every Run.
func (q *Queue) Close() {
	q.close()
	q.background.Wait()
	q.conn.Close()
}

// Check implements queue.Queue. What this machine can run does not matter.
func (q *Queue) Check(job judge.Job) error {
	err := q.judge.Check(job)
	if refusal, ok := errors.AsType[*judge.Refusal](err); ok && refusal.Code == judge.LanguageUnavailable {
		return nil
	}
	return err
}

// Run implements queue.Queue.
func (q *Queue) Run(ctx context.Context, ticket queue.Ticket, job judge.Job) verdict.Verdict {
	return conclude(q.run(ctx, ticket, job))
}

func (q *Queue) run(ctx context.Context, ticket queue.Ticket, work judge.Job) (verdict.Verdict, error) {
	if err := q.Check(work); err != nil {
		return verdict.Verdict{}, err
	}
	packed, err := q.packer.Pack(work)
	if err != nil {
		return verdict.Verdict{}, fmt.Errorf("reading the job's files: %w", err)
	}
	return newJob(q, ticket, work, packed).see(ctx)
}

func conclude(v verdict.Verdict, err error) verdict.Verdict {
	if err != nil {
		return verdict.Unjudged(verdict.SystemError, err.Error())
	}
	return v
}

// Load implements queue.Queue. The workers' part of it is a few seconds old at most.
func (q *Queue) Load() queue.Load {
	load := queue.Load{Waiting: q.line.waiting()}
	for _, m := range q.roster.present() {
		load.Threads, load.Busy, load.Waiting = load.Threads+m.Load.Threads, load.Busy+m.Load.Busy, load.Waiting+m.Load.Waiting
	}
	return load
}

// receive passes a worker's call to its job. It never waits: a call that is dropped will come again.
func (q *Queue) receive(message *nats.Msg) {
	c := call{message: message}
	var j *job
	if parcel.Decode(message.Data, &c.Call) == nil {
		j = q.line.find(c.Job)
	}
	if j == nil {
		c.answer(link.Answer{Over: true})
		return
	}
	select {
	case j.calls <- c:
	default:
	}
}

type call struct {
	link.Call
	message *nats.Msg
}

func (c call) answer(answer link.Answer) {
	if data, err := parcel.Encode(answer); err == nil {
		_ = c.message.Respond(data) // the worker asks again
	}
}
