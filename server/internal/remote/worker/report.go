package worker

import (
	"context"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

const (
	// After a report, events gather for this long: output for less than an eye notices, cases for longer.
	gatherOutput, gatherCases = 10 * time.Millisecond, 100 * time.Millisecond
	// A program is held back once this many pieces of output wait to be reported.
	backlog     = 64
	outputPiece = 16 << 10
)

// A reporter sends an attempt's events to the server in order, many at a time.
type reporter struct {
	attempt *attempt
	ctx     context.Context
	events  chan link.Event
	done    chan error
	sent    int
}

func (a *attempt) startReporting(ctx context.Context) *reporter {
	r := &reporter{attempt: a, ctx: ctx, events: make(chan link.Event, backlog), done: make(chan error, 1)}
	go func() {
		err := r.report()
		if err != nil {
			a.abandon(err)
		}
		r.done <- err
	}()
	return r
}

func (r *reporter) observer(checking bool) judge.Observer {
	o := judge.Observer{
		Compiling: func() { r.add(link.Event{Compiling: true}) },
		Running:   func(total int) { r.add(link.Event{Running: &total}) },
		Case:      func(c verdict.Case) { r.add(link.Event{Case: &c}) },
		Output: func(stream judge.Stream, data []byte) {
			for piece := range slices.Chunk(data, outputPiece) {
				r.add(link.Event{Output: &link.Output{Stream: stream, Data: slices.Clone(piece)}})
			}
		},
	}
	if checking {
		o.Checking = func(test problems.Test, output *sandbox.Blob) {
			data, err := output.ReadAll()
			if err != nil {
				r.attempt.abandon(err)
			}
			r.add(link.Event{Checking: &link.Checking{Test: test.Name, Group: test.Group, Output: slices.Clone(data)}})
		}
	}
	return o
}

func (r *reporter) add(event link.Event) {
	select {
	case r.events <- event:
	case <-r.ctx.Done():
	}
}

// finish returns once the server has the verdict.
func (r *reporter) finish(v verdict.Verdict) error {
	r.add(link.Event{Verdict: &v})
	return <-r.done
}

// report sends nothing once the attempt is abandoned, so the server never takes that for the program's cancellation.
func (r *reporter) report() error {
	for {
		events := r.gather()
		data, err := parcel.Encode(events)
		for ; err == nil && len(data) > 0; r.sent++ {
			part := data[:min(len(data), link.PartSize)]
			data = data[len(part):]
			_, err = r.attempt.call(r.ctx, link.Call{Report: &link.Report{Number: r.sent, Data: part, More: len(data) > 0}})
		}
		if err != nil || len(events) > 0 && events[len(events)-1].Verdict != nil {
			return err
		}
	}
}

// gather returns nothing after a while of silence: the answer to an empty report says whether the job is still wanted.
func (r *reporter) gather() (events []link.Event) {
	began, wait := time.Now(), gatherCases
	if r.attempt.order.Job.Problem == nil {
		wait = gatherOutput
	}
	timer := time.NewTimer(link.Pulse(r.attempt.timeout()))
	defer timer.Stop()
	for size := 0; size < link.PartSize; {
		select {
		case event := <-r.events:
			if len(events) == 0 {
				timer.Reset(wait - time.Since(began))
			}
			if events = merge(events, event); event.Verdict != nil || event.Checking != nil {
				return events
			} else if event.Output != nil {
				size += len(event.Output.Data)
			}
		case <-timer.C:
			return events
		case <-r.ctx.Done():
			return events
		}
	}
	return events
}

func merge(events []link.Event, next link.Event) []link.Event {
	if len(events) > 0 && next.Output != nil {
		if last := events[len(events)-1].Output; last != nil && last.Stream == next.Output.Stream {
			last.Data = append(last.Data, next.Output.Data...)
			return events
		}
	}
	return append(events, next)
}
