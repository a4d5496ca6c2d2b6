package dispatch

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox/replay"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

// maxLosses is how many attempts may end without a verdict. Workers run a job alone among its like
// from its third delivery, so one that only ran beside a harmful job does not come this far.
const maxLosses = 4

// An attempt is one delivery of a job to a worker.
type attempt struct {
	id    string
	spell context.Context // of the server's connection when it began
	quit  *link.Quit

	reports int
	events  []byte // of a list that has more parts to come
}

// handle answers a call. It returns a verdict or an error when that ends the job.
func (j *job) handle(ctx context.Context, c call) (*verdict.Verdict, error) {
	begins := c.Report == nil && c.Input == nil && c.Want == "" && c.Quit == nil
	switch current := j.attempt != nil && c.Attempt == j.attempt.id; {
	case !current && !begins:
		c.answer(link.Answer{Superseded: true})
		return nil, nil
	case !current:
		if err := j.begin(c.Attempt); err != nil {
			c.answer(link.Answer{Over: true})
			return nil, err
		}
	}
	j.heard.Store(new(time.Now()))
	if j.unserved.Swap(false) {
		j.ticket.NoWorker(false)
	}

	switch {
	case c.Report != nil:
		v, err := j.report(*c.Report)
		j.settled.Store(v != nil)
		c.answer(link.Answer{Over: err != nil})
		return v, err
	case c.Input != nil:
		go j.giveInput(ctx, c)
	case c.Want != "":
		return nil, j.giveContent(ctx, c)
	case c.Quit != nil:
		j.attempt.quit = c.Quit
		j.heard.Store(&time.Time{})
		if it := j.held[c.Quit.Digest]; it != nil {
			it.damaged.Store(true)
		}
		fallthrough
	default:
		c.answer(link.Answer{})
	}
	return nil, nil
}

// begin puts a new attempt in place of the last, which counts against the job unless its worker was stopping or NATS was away.
func (j *job) begin(id string) error {
	last := j.attempt
	j.attempt = &attempt{id: id, spell: j.queue.conn.Spell()}
	if last == nil {
		close(j.taken)
		return nil
	}
	j.audience.restart()
	if j.typed != nil && !j.typed.Whole() {
		return fmt.Errorf("the program's worker was lost, and %w", replay.ErrForgotten)
	}
	fault := cmp.Or(last.quit, &link.Quit{Fault: "it stopped answering"}).Fault
	if fault == "" || last.spell.Err() != nil {
		return nil
	}
	j.queue.log.Warn("a worker lost a job", "class", j.route.Class, "cause", fault)
	if j.losses++; j.losses >= maxLosses {
		return fmt.Errorf("each of the %d workers that took this job failed; of the last: %s", j.losses, fault)
	}
	return nil
}

func (j *job) report(report link.Report) (*verdict.Verdict, error) {
	a := j.attempt
	if report.Number != a.reports {
		return nil, nil
	}
	a.reports, a.events = a.reports+1, append(a.events, report.Data...)
	if report.More {
		return nil, nil
	}
	var events []link.Event
	if err := parcel.Decode(a.events, &events); err != nil {
		return nil, fmt.Errorf("reading a worker's report: %w", err)
	}
	a.events = nil
	for _, event := range events {
		if event.Verdict != nil {
			return event.Verdict, nil
		}
		j.audience.tell(event)
	}
	return nil, nil
}

// giveInput answers before the worker would stop waiting, even if nothing has been typed.
func (j *job) giveInput(ctx context.Context, c call) {
	if j.typed == nil {
		c.answer(link.Answer{End: true})
		return
	}
	data, arrival, err := j.typed.At(*c.Input)
	if arrival != nil {
		select {
		case <-arrival:
			data, _, err = j.typed.At(*c.Input)
		case <-time.After(j.queue.timeout / 2):
		case <-ctx.Done():
		}
	}
	c.answer(link.Answer{Input: data[:min(len(data), link.PartSize)], End: err != nil})
}

// giveContent serves only what the job itself names.
func (j *job) giveContent(ctx context.Context, c call) error {
	content := j.parcel.Content(c.Want)
	if content == nil {
		c.answer(link.Answer{Over: true})
		return fmt.Errorf("a worker asked for content %.64q, which is not the job's", c.Want)
	}
	if j.held[c.Want] == nil {
		j.held[c.Want] = j.queue.shelf.hold(c.Want)
	}
	it := j.held[c.Want]
	go func() {
		// The worker then finds nothing, and gives the job back with that fault.
		if err := j.queue.shelf.stock(ctx, it, content); err != nil && ctx.Err() == nil {
			j.queue.log.Error("cannot put a job's data in NATS's object store", "error", err)
		}
		c.answer(link.Answer{})
	}()
	return nil
}
