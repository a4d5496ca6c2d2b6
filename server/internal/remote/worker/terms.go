package worker

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

// setupTimeout stands in for the server's timeout, which is among its terms.
const setupTimeout = 10 * time.Second

var errRefused = errors.New("this worker is refused")

// terms are the server's, with a judge that follows them.
type terms struct {
	link.Terms
	judge *judge.Judge
}

// adopt reads the terms as they are now.
func (w *worker) adopt(ctx context.Context) (*terms, error) {
	w.adopting.Lock()
	defer w.adopting.Unlock()
	b, err := w.bind(ctx)
	if err != nil {
		return nil, err
	}
	entry, err := b.terms.Get(ctx, link.TermsKey)
	if err != nil {
		return nil, err
	}
	var server link.Versioned
	if err := parcel.Decode(entry.Value(), &server); err != nil {
		return nil, err
	}
	if server.Version != w.Version {
		return nil, fmt.Errorf("%w: it is Tryout %s and the server is %s; install the same version on both", errRefused, w.Version, server.Version)
	}
	t := &terms{}
	if err := parcel.Decode(entry.Value(), &t.Terms); err != nil {
		return nil, err
	}
	// A judge is kept while it can be, for all that its builder has compiled.
	if last := w.terms.Load(); last != nil && last.Settings == t.Settings && reflect.DeepEqual(last.Rules, t.Rules) {
		t.judge = last.judge
	} else {
		builder, err := w.Builder.Under(t.Rules)
		if err != nil {
			return nil, err
		}
		settings := t.Settings
		settings.Threads = w.Threads
		t.judge = judge.New(builder, settings)
	}
	w.terms.Store(t)
	return t, nil
}

// termsFor returns terms no older than the order.
func (w *worker) termsFor(ctx context.Context, order link.Order) (t *terms, err error) {
	if t = w.terms.Load(); t.Edition == order.Edition {
		return t, nil
	}
	err = w.conn.Try(ctx, setupTimeout, func(ctx context.Context) (err error) {
		t, err = w.adopt(ctx)
		return err
	})
	return t, err
}

// offers is asked again and again, so that a compiler installed later is noticed.
func (t *terms) offers() []string {
	offers, builder := []string{}, t.judge.Builder()
	for _, l := range t.Rules.Languages {
		if l.Disabled || builder.Available(l) != nil {
			continue
		}
		offers = append(offers, l.ID)
		if l.Guest == "" {
			continue
		}
		if _, err := builder.Interpreter(l); err == nil {
			offers = append(offers, l.ID+link.HostSuffix)
		}
	}
	return offers
}

// buckets are the server's, which a worker cannot make.
type buckets struct {
	terms, workers jetstream.KeyValue
	data           jetstream.ObjectStore
}

func (w *worker) bind(ctx context.Context) (b *buckets, err error) {
	if b := w.buckets.Load(); b != nil {
		return b, nil
	}
	js := w.conn.JetStream
	b = &buckets{}
	if b.terms, err = js.KeyValue(ctx, link.TermsBucket); err != nil {
		return nil, err
	}
	if b.workers, err = js.KeyValue(ctx, link.WorkerBucket); err != nil {
		return nil, err
	}
	if b.data, err = js.ObjectStore(ctx, link.DataBucket); err != nil {
		return nil, err
	}
	w.buckets.Store(b)
	return b, nil
}
