package natstest

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/remote/dispatch"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/worker"
)

// A Cluster is a Server for one test, whose TestMain is languagetest.Main.
type Cluster struct {
	*Server
	t testing.TB
}

// New starts a Cluster with no one in it.
func New(t testing.TB) Cluster {
	t.Helper()
	s, err := Start(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Stop)
	return Cluster{s, t}
}

// Queue opens the queue of a server that can run nothing itself.
func (c Cluster) Queue(settings judge.Settings) *dispatch.Queue {
	c.t.Helper()
	options := languagetest.Options(c.t)
	options.Wasm, options.Native = nil, noSandbox
	q, err := dispatch.Open(config.Dispatch{NATS: c.Settings("server"), WorkerTimeout: 10 * time.Second},
		judge.New(language.NewBuilder(options), settings), c.log())
	if err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(q.Close)
	return q
}

func noSandbox() (sandbox.Runner, error) { return nil, errors.New("there is no sandbox here") }

// WorkerOptions are those of a worker with two cores, for a test to change.
func (c Cluster) WorkerOptions(native bool) worker.Options {
	c.t.Helper()
	options := languagetest.Options(c.t)
	if !native {
		options.Native = noSandbox
	}
	return worker.Options{
		NATS: c.Settings("worker"), Worker: config.Worker{WorkerName: "judge", WorkerCacheMB: 64, WorkerDrainTime: time.Millisecond},
		Builder: language.NewBuilder(options), Threads: 2, CacheDir: c.t.TempDir(), Version: link.Version(), Log: c.log(),
	}
}

// Work runs a worker until stop, or the end of the test.
func (c Cluster) Work(options worker.Options) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error, 1)
	go func() { stopped <- worker.Run(ctx, options) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-stopped; err != nil {
			c.t.Error(err)
		}
	})
	c.t.Cleanup(stop)
	return stop
}

// log fails the test when the documented permissions are too narrow.
func (c Cluster) log() *slog.Logger {
	return slog.New(slog.NewTextHandler(c.t.Output(), &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if err, ok := a.Value.Any().(error); ok && errors.Is(err, nats.ErrPermissionViolation) {
			c.t.Error(err)
		}
		return a
	}}))
}
