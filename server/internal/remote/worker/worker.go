// Package worker judges a server's jobs on another machine. It has no database and no settings of the server's:
// limits, languages and problems all come over NATS.
package worker

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

// Options are what a worker works with.
type Options struct {
	config.NATS
	config.Worker
	// Builder has the machine's runners. The server's rules replace its own.
	Builder *language.Builder
	Threads int
	// CacheDir holds problems' data, hidden tests included. No program may see it.
	CacheDir string
	Version  string
	Log      *slog.Logger
}

var errStopping = errors.New("the worker is stopping")

type worker struct {
	Options
	id      string
	started time.Time
	conn    *link.Conn
	cache   *cache
	cores   *queue.Scheduler

	adopting sync.Mutex
	terms    atomic.Pointer[terms]
	buckets  atomic.Pointer[buckets]

	// work ends when a drain runs out of time.
	work     context.Context
	pulls    map[link.Route]context.CancelFunc
	busy     sync.WaitGroup
	attempts sync.Map // from an attempt's ID to the func that cancels its program
	// suspects is held by a job that workers have lost twice, so that if it brings this one down, it is blamed alone.
	suspects chan struct{}
	judged   atomic.Int64
}

// Run takes jobs until ctx ends. Then it finishes what it can in the drain time, and gives the rest back.
func Run(ctx context.Context, options Options) error {
	w := &worker{
		Options: options, id: rand.Text(), started: time.Now(), cores: queue.NewScheduler(options.Threads),
		pulls: map[link.Route]context.CancelFunc{}, suspects: make(chan struct{}, 1),
	}
	var err error
	if w.cache, err = openCache(w.CacheDir, w.WorkerCacheMB<<20); err != nil {
		return err
	}
	defer w.cache.close()
	if w.conn, err = link.Dial(w.NATS, w.Log, nats.Name("tryout worker "+w.WorkerName), nats.CustomInboxPrefix(link.WorkerInbox)); err != nil {
		return err
	}
	defer w.conn.Close()
	changed := make(chan *nats.Msg, 64)
	if _, err := w.conn.ChanSubscribe(link.TermsSubject, changed); err != nil {
		return err
	}
	if _, err := w.conn.Subscribe(link.CancelSubject, w.cancel); err != nil {
		return err
	}

	var stopWork context.CancelCauseFunc
	w.work, stopWork = context.WithCancelCause(context.Background())
	defer stopWork(nil)
	if err = w.serve(ctx, changed); err != nil {
		stopWork(errStopping)
	}
	defer time.AfterFunc(w.WorkerDrainTime, func() { stopWork(errStopping) }).Stop()
	w.drain(err == nil)
	return err
}

// serve follows the server's terms. It fails only if they are not for this worker.
func (w *worker) serve(ctx context.Context, changed <-chan *nats.Msg) error {
	for joined := false; ; joined = true {
		var t *terms
		var refusal error
		spell := w.conn.Spell()
		err := w.conn.Persist(ctx, "reach the server's queue (has `tryout serve --nats` started?)", setupTimeout, func(ctx context.Context) (err error) {
			spell = w.conn.Spell()
			if t, err = w.adopt(ctx); errors.Is(err, errRefused) {
				refusal, _ = err, w.present(ctx, nil, false) // so that the admin page shows it
				return nil
			} else if err != nil {
				return err
			}
			return w.present(ctx, t.offers(), false)
		})
		if err != nil || refusal != nil {
			return refusal
		}
		if !joined {
			w.Log.Info("taking jobs", "threads", w.Threads, "offers", t.offers())
		}
		w.followRoutes(t)
		select {
		case <-time.After(link.Pulse(t.Timeout)):
		case <-changed:
		case <-spell.Done():
		case <-ctx.Done():
			return nil
		}
	}
}

func (w *worker) present(ctx context.Context, offers []string, draining bool) error {
	presence := link.Presence{
		Versioned: link.Versioned{Version: w.Version},
		Name:      w.WorkerName, Started: w.started, Offers: offers, Judged: w.judged.Load(), Draining: draining,
	}
	if offers != nil {
		presence.Load = w.cores.Load()
	}
	data, err := parcel.Encode(presence)
	if err == nil {
		_, err = w.buckets.Load().workers.Put(ctx, w.id, data)
	}
	return err
}

// drain waits for the jobs that the worker has. One that is listed stays so until then.
func (w *worker) drain(listed bool) {
	for _, stop := range w.pulls {
		stop()
	}
	t := w.terms.Load()
	if t == nil || !listed {
		w.busy.Wait()
		return
	}
	w.Log.Info("stopping once the jobs here have ended")
	idle := make(chan struct{})
	go func() { w.busy.Wait(); close(idle) }()
	for {
		// If either is lost, the server forgets this worker a little later.
		w.briefly(func(ctx context.Context) error { return w.present(ctx, t.offers(), true) })
		select {
		case <-time.After(link.Pulse(t.Timeout)):
		case <-idle:
			w.briefly(func(ctx context.Context) error { return w.buckets.Load().workers.Delete(ctx, w.id) })
			return
		}
	}
}

// briefly is for a message that only saves the server some waiting.
func (w *worker) briefly(send func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = send(ctx)
}

func (w *worker) cancel(notice *nats.Msg) {
	if cancel, ok := w.attempts.Load(string(notice.Data)); ok {
		cancel.(context.CancelFunc)()
	}
}
