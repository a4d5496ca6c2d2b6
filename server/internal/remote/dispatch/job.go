package dispatch

import (
	"context"
	"crypto/rand"
	"sync/atomic"
	"time"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox/replay"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

const (
	// cancelWait is how long a worker gets to say how far a cancelled job had come.
	cancelWait = 2 * time.Second
	// An attempt has a report, a request for input and a few for content under way at once.
	callsAtOnce = 16
)

// A job is one call of Run, through all its attempts.
type job struct {
	queue  *Queue
	id     string
	ticket queue.Ticket
	route  link.Route
	parcel parcel.Parcel
	typed  *replay.Tape // nil without live input
	turn   *turn

	calls chan call
	news  chan struct{}
	taken chan struct{} // closed by the first attempt

	// The line reads these.
	heard    atomic.Pointer[time.Time] // nil until a worker has taken it
	place    atomic.Int64
	unserved atomic.Bool
	// settled says that a worker has acknowledged the job, or is about to.
	settled atomic.Bool

	// The rest belongs to the goroutine of see.
	audience *audience
	attempt  *attempt
	losses   int
	held     map[string]*item
}

func newJob(q *Queue, ticket queue.Ticket, work judge.Job, packed parcel.Parcel) *job {
	j := &job{
		queue: q, id: rand.Text(), ticket: ticket, route: routeOf(q.judge.Builder().Catalog(), ticket.Class, work), parcel: packed,
		calls: make(chan call, callsAtOnce), news: make(chan struct{}, 1), taken: make(chan struct{}),
		audience: newAudience(work), held: map[string]*item{},
	}
	if work.Live != nil {
		j.typed = replay.NewTape(work.Live, judge.TapeBytes)
	}
	return j
}

// see returns the first verdict that an attempt gives. Once it has, no other can be heard.
func (j *job) see(ctx context.Context) (verdict.Verdict, error) {
	cancelled := verdict.Unjudged(verdict.Cancelled, "")
	if ctx.Err() != nil {
		return cancelled, nil
	}
	if err := j.inform(); err != nil {
		return verdict.Verdict{}, err
	}
	life, end := context.WithCancel(j.queue.open)
	leave := j.queue.line.enter(j)
	defer func() {
		leave()
		end()
		j.dismiss()
	}()
	j.queue.background.Go(func() { j.keepPosted(life) })

	stop, late := ctx.Done(), (<-chan time.Time)(nil)
	for {
		select {
		case c := <-j.calls:
			if late != nil && c.Attempt != j.attempt.id {
				c.answer(link.Answer{Over: true})
			} else if v, err := j.handle(life, c); err != nil {
				return verdict.Verdict{}, err
			} else if v != nil {
				return *v, nil
			}
		case <-j.news:
			if err := j.inform(); err != nil && late == nil {
				return verdict.Verdict{}, err
			}
		case <-stop:
			if !j.attended() || j.queue.conn.Publish(link.CancelSubject, []byte(j.attempt.id)) != nil {
				return cancelled, nil
			}
			stop, late = nil, time.After(cancelWait)
		case <-late:
			return cancelled, nil
		}
	}
}

// dismiss answers the calls that came too late, and gives up the job's content.
func (j *job) dismiss() {
	for len(j.calls) > 0 {
		(<-j.calls).answer(link.Answer{Over: true})
	}
	for _, it := range j.held {
		j.queue.background.Go(func() { j.queue.shelf.release(j.queue.open, it) })
	}
}

// attended reports whether a worker has the job.
func (j *job) attended() bool {
	heard := j.heard.Load()
	return heard != nil && time.Since(*heard) < j.queue.timeout
}

// inform tells the job's owner why it waits. It fails if there is no worker, and either no one to tell or none to hope for.
func (j *job) inform() error {
	unserved := !j.attended() && !j.queue.roster.serves(j.route)
	if err := j.queue.turnedOff(j.route); unserved && err != nil {
		return err
	}
	if unserved && j.ticket.NoWorker == nil {
		return errNoWorker(j.queue.judge.Builder().Catalog(), j.route)
	}
	if j.unserved.Swap(unserved) != unserved {
		j.ticket.NoWorker(unserved)
	}
	if place := j.place.Load(); place > 0 && !unserved && j.attempt == nil && j.ticket.Waiting != nil {
		j.ticket.Waiting(int(place))
	}
	return nil
}
