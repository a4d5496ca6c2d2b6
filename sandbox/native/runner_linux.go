package native

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/cgroup"
	"github.com/tryout-judge/tryout/sandbox/native/internal/view"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

// A Runner is a sandbox.Runner for the host's programs.
type Runner struct {
	planner *view.Planner
	pool    *pool
}

// New runs a probe that tries to get out, and returns a Runner only if it could not.
// The error names the step that failed, its cause and the fix.
func New(options Options) (*Runner, error) {
	r, err := open(context.Background(), options)
	if failure := (*wire.Failure)(nil); errors.As(err, &failure) {
		return nil, fmt.Errorf("%w; %s", err, readHost().fix(failure))
	}
	return r, err
}

func open(ctx context.Context, options Options) (*Runner, error) {
	if c := options.Cgroups; c != "" && c != CgroupsAuto && c != CgroupsOff {
		return nil, fmt.Errorf("cgroups must be %q or %q, not %q", CgroupsAuto, CgroupsOff, c)
	}
	uidMap, err := os.ReadFile("/proc/self/uid_map")
	if err != nil {
		return nil, wire.Fail(wire.Namespaces, fmt.Errorf("this kernel has no user namespaces: %w", err))
	}
	ids, err := chooseIdentities(os.Geteuid(), string(uidMap))
	if err != nil {
		return nil, wire.Fail(wire.Namespaces, err)
	}
	log := cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	r := &Runner{pool: &pool{log: log, ids: ids, all: map[*box]bool{}}}
	if r.planner, err = view.NewPlanner(options.Hide, ids.count > 0); err != nil {
		return nil, wire.Fail(wire.Mounts, err)
	}
	if options.Cgroups != CgroupsOff {
		if r.pool.tree, r.pool.noCgroups = cgroup.Open(helper(janitorName)); r.pool.noCgroups != nil {
			log.Debug("the sandbox runs without cgroups", "reason", r.pool.noCgroups)
		}
	}
	if err := r.probe(ctx); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Mode names the mechanisms in use: "cgroup v2", "cgroup v1" or "no cgroups".
func (r *Runner) Mode() string {
	if r.pool.tree == nil || r.pool.cgroupError() != nil {
		return "no cgroups"
	}
	return fmt.Sprintf("cgroup v%d", r.pool.tree.Version)
}

// Run implements sandbox.Runner. When Args[0] does not exist, the error wraps exec.ErrNotFound.
func (r *Runner) Run(ctx context.Context, spec sandbox.Spec) (sandbox.Result, error) {
	j, err := r.newJob(spec)
	if err != nil {
		return sandbox.Result{}, err
	}
	for attempt := 0; ctx.Err() == nil; attempt++ {
		b, err := r.pool.take(j.view, j.executable)
		if err != nil {
			return sandbox.Result{}, fmt.Errorf("preparing a sandbox: %w", err)
		}
		result, reusable, err := b.run(ctx, j)
		if reusable {
			r.pool.put(b)
		} else {
			r.pool.discard(b)
		}
		// A box that was killed while it was idle has cost the run nothing.
		if !errors.Is(err, errBoxGone) || attempt > maxIdleBoxes() {
			return result, err
		}
	}
	return sandbox.Result{Stop: sandbox.Cancelled}, nil
}

// Close ends the runs in progress, which return an error, and removes all that the Runner made.
func (r *Runner) Close() error {
	if r.pool.close() && r.pool.tree != nil {
		return r.pool.tree.Close()
	}
	return nil
}
