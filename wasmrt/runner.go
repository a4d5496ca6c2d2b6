// Package wasmrt is the sandbox.Runner for interpreters compiled to WebAssembly.
// Each run gets a metered guest, fresh from a warmed snapshot, in a confined worker process.
package wasmrt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/sandbox"
)

// defaultStallTime is many heartbeats, so that a machine under load is not taken for a stuck worker.
const defaultStallTime = 10 * time.Second

// Options configure a Runner.
type Options struct {
	// CacheDir keeps compiled and warmed guests. The default is in the user's cache folder.
	// Processes may share it, but whoever can write there can run code in the worker.
	CacheDir string
	// WorkerArgs are the arguments that make os.Executable() call ServeWorker.
	WorkerArgs []string
	// Log is told of builds and of workers that end. Nil discards.
	Log *slog.Logger
	// Progress is told of the build of a guest that the binary lacks, as after `go install`. With nil, none is built.
	Progress io.Writer
}

// A Runner runs the guests of package guest, which Spec.Args[0] names.
type Runner struct {
	options    Options
	executable string
	stallTime  time.Duration // a worker that is silent on a running program for this long is killed

	open     context.Context // ends with Close, and takes every child process with it
	close    context.CancelFunc
	children sync.WaitGroup
	builds   sync.Map // by guest, a function that builds it once

	mu     sync.Mutex
	shared *process
}

var errClosed = errors.New("the WebAssembly runner is closed")

// New is cheap: the worker starts, and each guest loads, on first use.
func New(options Options) (*Runner, error) {
	executable, err := ownExecutable()
	if err != nil {
		return nil, fmt.Errorf("finding the program to start as the WebAssembly worker: %w", err)
	}
	if options.CacheDir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("no folder for compiled interpreters: %w", err)
		}
		options.CacheDir = filepath.Join(base, "tryout", "wasm")
	}
	if options.CacheDir, err = filepath.Abs(options.CacheDir); err != nil {
		return nil, err
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	r := &Runner{options: options, executable: executable, stallTime: defaultStallTime}
	r.open, r.close = context.WithCancel(context.Background())
	return r, nil
}

// Warm starts the worker and gets the named guests ready, compiling those that the cache lacks.
func (r *Runner) Warm(ctx context.Context, guestNames ...string) error {
	p, err := r.sharedWorker()
	if err != nil {
		return err
	}
	var group errgroup.Group
	for _, name := range guestNames {
		group.Go(func() error {
			_, err := p.ready(ctx, name)
			return err
		})
	}
	return group.Wait()
}

// Run implements sandbox.Runner. If the worker is lost, the program runs again unseen up to where it was.
func (r *Runner) Run(ctx context.Context, spec sandbox.Spec) (sandbox.Result, error) {
	if err := spec.Validate(); err != nil {
		return sandbox.Result{}, err
	}
	s := newSession(spec)
	defer s.close()
	for attempt := 1; ; attempt++ {
		alone := s.suspect
		result, err := r.attempt(ctx, s)
		lost, wasLost := errors.AsType[*lostError](err)
		switch {
		case err == nil:
			return result, nil
		case ctx.Err() != nil:
			return sandbox.Result{Stop: sandbox.Cancelled}, nil
		case wasLost && alone && errors.Is(lost, errStalled):
			return sandbox.Result{Stop: sandbox.CPULimit, CPU: spec.Limits.CPU, Wall: r.stallTime}, nil
		case !wasLost || alone || attempt == maxAttempts || !s.rewind():
			return sandbox.Result{}, err
		}
	}
}

// maxAttempts bounds the retries of a program that only ever waits while others take the worker down.
const maxAttempts = 5

// attempt runs the program once. One that was running when a worker was lost may have been the cause,
// so it gets a worker to itself.
func (r *Runner) attempt(ctx context.Context, s *session) (sandbox.Result, error) {
	getWorker := r.sharedWorker
	if s.suspect {
		getWorker = r.ownWorker
	}
	p, err := getWorker()
	if err != nil {
		return sandbox.Result{}, err
	}
	if s.suspect {
		defer p.kill(errRetired)
	}
	entry, err := p.ready(ctx, s.Args[0])
	if err != nil {
		return sandbox.Result{}, err
	}
	return s.run(ctx, p, entry)
}

func (r *Runner) sharedWorker() (p *process, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.shared == nil || r.shared.alive.Err() != nil {
		r.shared, err = r.startWorker()
	}
	return r.shared, err
}

func (r *Runner) ownWorker() (*process, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.startWorker()
}

// Close ends the worker. Runs in progress, and later ones, fail.
func (r *Runner) Close() error {
	r.mu.Lock()
	r.close()
	r.mu.Unlock()
	r.children.Wait()
	return nil
}
