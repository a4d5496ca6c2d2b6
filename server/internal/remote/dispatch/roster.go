package dispatch

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

// A roster is the workers that have been heard from lately.
type roster struct {
	version string
	timeout time.Duration
	log     *slog.Logger

	mu      sync.Mutex
	members map[string]member
}

type member struct {
	link.Presence
	id    string
	state api.WorkerState
	heard time.Time
}

func (r *roster) stateOf(p link.Presence) api.WorkerState {
	switch {
	case p.Version != r.version:
		return api.WorkerRefused
	case p.Draining:
		return api.WorkerDraining
	}
	return api.WorkerReady
}

// followWorkers keeps the roster until the Queue closes. It calls listed once it has those who were there before.
func (q *Queue) followWorkers(listed func()) {
	for q.open.Err() == nil {
		var workers jetstream.KeyValue
		spell := q.conn.Spell()
		err := q.conn.Persist(q.open, "prepare JetStream", q.timeout, func(ctx context.Context) error {
			spell = q.conn.Spell()
			site, err := q.layout.prepare(ctx)
			workers = site.workers
			return err
		})
		if err != nil {
			return
		}
		watching, stop := context.WithCancel(spell)
		release := context.AfterFunc(q.open, stop)
		_ = q.conn.Persist(watching, "list the workers", q.timeout, func(context.Context) error { return q.roster.watch(watching, workers, listed) })
		release()
		stop()
	}
}

func (r *roster) watch(ctx context.Context, workers jetstream.KeyValue, listed func()) error {
	watcher, err := workers.WatchAll(ctx)
	if err != nil {
		return err
	}
	for entry := range watcher.Updates() {
		if entry == nil {
			listed()
		} else {
			r.note(entry)
		}
	}
	return errors.New("the watch ended")
}

func (r *roster) note(entry jetstream.KeyValueEntry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before, known := r.members[entry.Key()]
	if entry.Operation() != jetstream.KeyValuePut {
		if delete(r.members, entry.Key()); known {
			r.log.Info("a worker has left", "worker", before.Name)
		}
		return
	}
	m := member{id: entry.Key(), heard: time.Now()}
	_ = parcel.Decode(entry.Value(), &m.Presence) // another version's may not fit, and what does says so
	m.state = r.stateOf(m.Presence)
	r.members[m.id] = m
	switch {
	case known:
	case m.state == api.WorkerRefused:
		r.log.Error("a worker of another version is refused", "worker", m.Name, "version", m.Version, "needed", r.version)
	default:
		r.log.Info("a worker has joined", "worker", m.Name, "threads", m.Load.Threads, "offers", m.Offers)
	}
}

func (r *roster) present() []member {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expire()
	return slices.Collect(maps.Values(r.members))
}

// expire goes by this machine's clock alone.
func (r *roster) expire() {
	for id, m := range r.members {
		if time.Since(m.heard) > r.timeout {
			delete(r.members, id)
			r.log.Warn("a worker has gone silent", "worker", m.Name)
		}
	}
}

func (r *roster) serves(route link.Route) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expire()
	for _, m := range r.members {
		if route.MetBy(m.Offers) && m.state == api.WorkerReady {
			return true
		}
	}
	return false
}

// Offered reports whether some connected worker can run the language.
func (q *Queue) Offered(l language.Language) bool {
	return q.roster.serves(link.Route{Needs: l.ID})
}

// Workers lists them by name.
func (q *Queue) Workers() api.Workers {
	list := api.Workers{Enabled: true, Connected: q.conn.IsConnected(), Version: q.roster.version, Workers: []api.Worker{}}
	for _, m := range q.roster.present() {
		worker := api.Worker{
			ID: m.id, Name: m.Name, Version: m.Version, State: m.state, StartedAt: m.Started.UTC(),
			Threads: m.Load.Threads, Busy: m.Load.Busy, Judged: m.Judged, Languages: []string{},
		}
		for _, l := range q.judge.Builder().Catalog().All() {
			if slices.Contains(m.Offers, l.ID) {
				worker.Languages = append(worker.Languages, l.ID)
			}
		}
		list.Workers = append(list.Workers, worker)
	}
	slices.SortFunc(list.Workers, func(a, b api.Worker) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return list
}
