package worker

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

// followRoutes pulls from the routes that this machine can serve, and from no others.
func (w *worker) followRoutes(t *terms) {
	offers := t.offers()
	for route, stop := range w.pulls {
		if !slices.Contains(t.Routes, route) || !route.MetBy(offers) {
			stop()
			delete(w.pulls, route)
		}
	}
	for _, route := range t.Routes {
		if w.pulls[route] == nil && route.MetBy(offers) {
			var ctx context.Context
			ctx, w.pulls[route] = context.WithCancel(w.work)
			w.busy.Go(func() { w.pull(ctx, route) })
		}
	}
}

// pull asks for one job at a time, and only while it could start soon.
func (w *worker) pull(ctx context.Context, route link.Route) {
	var consumer jetstream.Consumer
	next := func(ctx context.Context) (err error) {
		if consumer == nil {
			if consumer, err = w.conn.JetStream.Consumer(ctx, link.JobStream, route.Name()); err != nil {
				return err
			}
		}
		message, err := consumer.Next(jetstream.FetchContext(ctx))
		if err == nil {
			w.accept(route, message)
		} else if !errors.Is(err, nats.ErrTimeout) && !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		return nil
	}
	for w.cores.AwaitRoom(ctx, route.Class) == nil {
		_ = w.conn.Persist(ctx, "take jobs", w.timeout(), next) // it fails only when ctx ends
	}
}

func (w *worker) timeout() time.Duration { return w.terms.Load().Timeout }

// accept takes the job's room before it returns.
func (w *worker) accept(route link.Route, message jetstream.Msg) {
	a := &attempt{worker: w, message: message}
	if err := parcel.Decode(message.Data(), &a.order); err != nil {
		w.Log.Error("cannot read a job, and leaves it to another worker", "error", err)
		return
	}
	a.claim = w.cores.Enter(queue.Ticket{Class: route.Class, Share: a.order.Share})
	w.busy.Go(a.carryOut)
}
