package wasmrt

import (
	"context"
	"fmt"
	"os"

	"github.com/tryout-judge/tryout/wasmrt/internal/cache"
	"github.com/tryout-judge/tryout/wasmrt/internal/pack"
	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

type (
	// A Pack is a guest, with the very snapshot that the Runner uses, as files for a browser to download.
	Pack = pack.Pack
	// A PackFile is one of them.
	PackFile = pack.File
)

// Pack finds a guest's Pack in the cache. The first time, a child process makes it, which for Python takes a minute.
func (r *Runner) Pack(ctx context.Context, name string) (Pack, error) {
	g, err := r.guest(name)
	if err != nil {
		return Pack{}, err
	}
	dir := cache.PackDir(r.options.CacheDir, g)
	if found, err := pack.Open(dir); err == nil {
		return found, nil
	}

	r.options.Log.Info("packing an interpreter for browsers", "guest", name)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.open, cancel)()
	if err = os.MkdirAll(r.options.CacheDir, 0o700); err == nil {
		err = r.build(ctx, name, wire.PackVariable+"=1")
	}
	if err != nil {
		return Pack{}, fmt.Errorf("packing %s in %s: %w", name, r.options.CacheDir, err)
	}
	return pack.Open(dir)
}
