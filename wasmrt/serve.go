package wasmrt

import (
	"context"
	"errors"
	"os"
	"runtime"

	"github.com/tryout-judge/tryout/wasmrt/guest"
	"github.com/tryout-judge/tryout/wasmrt/internal/cache"
	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
	"github.com/tryout-judge/tryout/wasmrt/internal/worker"
)

// ServeWorker is the main function of a process that a Runner has started with Options.WorkerArgs.
// Nothing else may use the standard input and output, and the process should exit when it returns.
func ServeWorker() error {
	cacheDir, name := os.Getenv(wire.CacheVariable), os.Getenv(wire.BuildVariable)
	switch {
	case cacheDir == "":
		return errors.New("the WebAssembly worker is started by Tryout itself, not by hand")
	case name == "":
		return worker.Serve(cacheDir)
	}
	g, err := guest.Load(name)
	if err != nil {
		return err
	}
	if err := cache.Ensure(context.Background(), cacheDir, g); err != nil || os.Getenv(wire.PackVariable) == "" {
		return err
	}
	return cache.EnsurePack(context.Background(), cacheDir, g)
}

// ownExecutable names this very program: on Linux, even after an upgrade has replaced its file.
func ownExecutable() (string, error) {
	const self = "/proc/self/exe"
	if _, err := os.Stat(self); err == nil && runtime.GOOS == "linux" {
		return self, nil
	}
	return os.Executable()
}
