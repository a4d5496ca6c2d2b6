package wasmrt

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/tryout-judge/tryout/wasmrt/guest"
	"github.com/tryout-judge/tryout/wasmrt/internal/cache"
	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

// ready makes sure that the worker has loaded a guest, and returns its entry in the cache.
// The work goes on for other callers if ctx ends.
func (p *process) ready(ctx context.Context, name string) (string, error) {
	if entry, ok := p.loaded.Load(name); ok {
		return entry.(string), nil
	}
	var outcome singleflight.Result
	select {
	case outcome = <-p.loading.DoChan(name, func() (any, error) { return p.prepare(name) }):
	case <-ctx.Done():
		return "", ctx.Err()
	}
	return outcome.Val.(string), outcome.Err
}

func (p *process) prepare(name string) (string, error) {
	if !slices.Contains(guest.Names(), name) {
		return "", fmt.Errorf("no interpreter is named %q: %w", name, exec.ErrNotFound)
	}
	g, err := p.runner.guest(name)
	if err != nil {
		return "", err
	}
	entry := cache.Entry(g)
	refusal, err := p.load(entry)
	if refusal != nil {
		p.runner.options.Log.Info("compiling an interpreter for this machine", "guest", name)
		p.runner.options.Log.Debug("the cache did not serve", "guest", name, "cause", refusal)
		if err = p.runner.build(p.runner.open, name); err == nil {
			refusal, err = p.load(entry)
		}
	}
	if err = cmp.Or(err, refusal); err != nil {
		return "", fmt.Errorf("preparing %s in %s: %w", name, p.runner.options.CacheDir, err)
	}
	p.loaded.Store(name, entry)
	return entry, nil
}

// load returns a refusal if the worker finds the entry missing or damaged.
func (p *process) load(entry string) (refusal, err error) {
	j := p.openJob()
	defer j.close()
	const slowDisk = 6
	defer time.AfterFunc(slowDisk*p.runner.stallTime, func() { p.kill(errStalled) }).Stop()
	j.send(wire.Order{Load: entry})
	report, err := j.receive()
	if err == nil && report.Done != nil && report.Done.Error != "" {
		return errors.New(report.Done.Error), nil
	}
	return nil, err
}

// build fills the cache from another child: the worker may not write there,
// and compiling takes hundreds of megabytes, which this process should not keep.
func (r *Runner) build(ctx context.Context, name string, env ...string) error {
	return r.awaited(func() error {
		if output, err := r.command(ctx, slices.Concat(os.Environ(), env, []string{wire.BuildVariable + "=" + name})...).CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, bytes.TrimSpace(output))
		}
		return nil
	})
}
