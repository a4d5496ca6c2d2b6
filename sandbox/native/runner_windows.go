package native

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/internal/win32"
	"github.com/tryout-judge/tryout/sandbox/native/internal/toolchain"
)

var errClosed = errors.New("the sandbox has been closed")

// A Runner is a sandbox.Runner for the host's programs.
type Runner struct {
	planner *toolchain.Planner
	boxes   *boxes
	token   windows.Token

	open  context.Context
	close context.CancelFunc
	inUse sync.RWMutex // read-locked by each run
}

// New runs a probe that tries to get out, and returns a Runner only if it could not.
// The error names the step that failed, its cause and the fix.
func New(options Options) (*Runner, error) {
	r, err := open(options, &win32.Containers{})
	if err != nil {
		return nil, err
	}
	for _, check := range r.probe(context.Background()) {
		if !check.OK {
			return nil, errors.Join(fmt.Errorf("%s: %s; %s", check.Name, check.Detail, check.Fix), r.Close())
		}
	}
	return r, nil
}

func open(options Options, containers containers) (*Runner, error) {
	localData, err := windows.KnownFolderPath(windows.FOLDERID_LocalAppData, 0)
	if err != nil {
		return nil, fmt.Errorf("finding the user's AppData folder: %w", err)
	}
	r := &Runner{
		planner: toolchain.NewPlanner(options.Hide),
		boxes:   &boxes{containers: containers, localData: localData, log: cmp.Or(options.Log, slog.New(slog.DiscardHandler))},
	}
	if r.token, err = win32.RestrictedToken(); err != nil {
		return nil, fmt.Errorf("making a restricted token: %w", err)
	}
	// Programs inherit this, and would otherwise wait at a dialogue box when a library is missing.
	windows.SetErrorMode(windows.SEM_FAILCRITICALERRORS | windows.SEM_NOGPFAULTERRORBOX | windows.SEM_NOOPENFILEERRORBOX)
	r.open, r.close = context.WithCancel(context.Background())
	r.boxes.sweep()
	return r, nil
}

// Mode names the mechanisms in use.
func (*Runner) Mode() string { return "AppContainer" }

// Run implements sandbox.Runner. When Args[0] does not exist, the error wraps exec.ErrNotFound.
func (r *Runner) Run(ctx context.Context, spec sandbox.Spec) (sandbox.Result, error) {
	r.inUse.RLock()
	defer r.inUse.RUnlock()
	if r.open.Err() != nil {
		return sandbox.Result{}, errClosed
	}
	if err := spec.Validate(); err != nil {
		return sandbox.Result{}, err
	}
	if ctx.Err() != nil {
		return sandbox.Result{Stop: sandbox.Cancelled}, nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.open, cancel)()
	spec.Limits = attainable(spec.Limits)
	result, err := r.run(ctx, spec)
	if r.open.Err() != nil {
		return sandbox.Result{}, errClosed
	}
	return result, err
}

// Close ends the runs in progress, which return an error, and removes all that the Runner made.
func (r *Runner) Close() error {
	r.close()
	r.inUse.Lock()
	defer r.inUse.Unlock()
	token := r.token
	if r.token = 0; token == 0 {
		return nil
	}
	return token.Close()
}
