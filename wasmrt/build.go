package wasmrt

import (
	"errors"
	"sync"

	"github.com/tryout-judge/tryout/wasmrt/guest"
	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

// guest loads a guest, after building it if neither the binary nor the user's cache has it.
// A build that fails is not tried again for each later run.
func (r *Runner) guest(name string) (guest.Guest, error) {
	g, err := guest.Load(name)
	if !errors.Is(err, recipe.ErrNotBuilt) || r.options.Progress == nil {
		return g, err
	}
	build, _ := r.builds.LoadOrStore(name, sync.OnceValue(func() error {
		return r.awaited(func() error {
			_, err := guest.Build(r.open, name, r.options.Progress)
			return err
		})
	}))
	if err := build.(func() error)(); err != nil {
		return guest.Guest{}, err
	}
	return guest.Load(name)
}

// awaited does work that starts processes, and that Close must wait for.
func (r *Runner) awaited(work func() error) error {
	r.mu.Lock()
	if r.open.Err() != nil {
		r.mu.Unlock()
		return errClosed
	}
	r.children.Add(1)
	r.mu.Unlock()
	defer r.children.Done()
	return work()
}
