package dispatch

import (
	"context"
	"crypto/rand"
	"reflect"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

const (
	// Content leaves the object store with its last job. What a crash leaves behind expires after dataLife.
	dataLife = time.Hour
	// maxWorkers bounds the requests that may wait on one consumer, which JetStream would keep to 512.
	maxWorkers = 10_000
)

// A site is what the server has made on NATS.
type site struct {
	jobs           jetstream.Stream
	terms, workers jetstream.KeyValue
	data           jetstream.ObjectStore
	// edition is that of the Terms there.
	edition string
}

// A layout keeps the site in step with the server. NATS may come back empty, so each connection makes it anew.
type layout struct {
	conn  *link.Conn
	judge *judge.Judge

	lock  chan struct{}
	site  site
	spell context.Context // of the connection on which site was made
	terms link.Terms
}

func newLayout(conn *link.Conn, j *judge.Judge, timeout time.Duration) *layout {
	return &layout{
		conn: conn, judge: j, lock: make(chan struct{}, 1),
		terms: link.Terms{Versioned: link.Versioned{Version: link.Version()}, Settings: j.Settings(), Timeout: timeout},
	}
}

// prepare returns a site that has these routes and the languages as they are now. Mostly it has nothing to do.
func (l *layout) prepare(ctx context.Context, routes ...link.Route) (site, error) {
	select {
	case l.lock <- struct{}{}:
		defer func() { <-l.lock }()
	case <-ctx.Done():
		return site{}, ctx.Err()
	}
	if spell := l.conn.Spell(); spell != l.spell {
		if err := l.build(ctx); err != nil {
			return site{}, err
		}
		l.spell = spell
	}
	for _, route := range routes {
		if slices.Contains(l.terms.Routes, route) {
			continue
		}
		if err := l.addConsumer(ctx, route); err != nil {
			return site{}, err
		}
		l.terms.Routes, l.site.edition = append(l.terms.Routes, route), ""
	}
	if rules := l.judge.Builder().Rules(); l.site.edition == "" || !reflect.DeepEqual(rules, l.terms.Rules) {
		l.terms.Rules, l.terms.Edition, l.site.edition = rules, rand.Text(), ""
		if err := l.announce(ctx); err != nil {
			return site{}, err
		}
		l.site.edition = l.terms.Edition
	}
	return l.site, nil
}

func (l *layout) build(ctx context.Context) (err error) {
	js, s := l.conn.JetStream, &l.site
	s.edition = ""
	s.jobs, err = js.CreateOrUpdateStream(ctx, jetstream.StreamConfig{
		Name: link.JobStream, Subjects: []string{link.JobSubjects + "*"}, Retention: jetstream.WorkQueuePolicy,
	})
	if err == nil {
		s.terms, err = js.CreateOrUpdateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: link.TermsBucket})
	}
	if err == nil {
		s.workers, err = js.CreateOrUpdateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: link.WorkerBucket, TTL: l.terms.Timeout})
	}
	if err == nil {
		s.data, err = js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: link.DataBucket, TTL: dataLife})
	}
	for i := 0; i < len(l.terms.Routes) && err == nil; i++ {
		err = l.addConsumer(ctx, l.terms.Routes[i])
	}
	return err
}

// JetStream's own bound on deliveries is off: it would count a job that a stopping worker gives back, and tell no one.
func (l *layout) addConsumer(ctx context.Context, route link.Route) error {
	_, err := l.site.jobs.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: route.Name(), FilterSubject: route.Subject(),
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: l.terms.Timeout, MaxDeliver: -1, MaxAckPending: -1, MaxWaiting: maxWorkers,
	})
	return err
}

func (l *layout) announce(ctx context.Context) error {
	data, err := parcel.Encode(l.terms)
	if err != nil {
		return err
	}
	if _, err := l.site.terms.Put(ctx, link.TermsKey, data); err != nil {
		return err
	}
	return l.conn.Publish(link.TermsSubject, nil)
}
