// Package engines wires the two runners to a judge. Nothing else in the program names them.
package engines

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/wasmrt"
)

// workerArgument is how the program is told to be wasmrt's worker.
const workerArgument = "wasm-worker"

// Init must be the first call in main. In a process that an engine started as its helper, it never returns.
func Init() {
	native.Init()
	if len(os.Args) != 2 || os.Args[1] != workerArgument {
		return
	}
	if err := wasmrt.ServeWorker(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// Engines is a judge with its runners. Each starts when it is first needed.
type Engines struct {
	Judge *judge.Judge

	wasm    *wasmrt.Runner
	native  func() (*native.Runner, error)
	started atomic.Pointer[native.Runner]
}

// Open prepares the engines. No program will see the folders in hide, wherever they lie.
func Open(settings config.Judging, log *slog.Logger, hide ...string) (*Engines, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("finding a folder for compiled code: %w", err)
	}
	e := &Engines{}
	e.wasm, err = wasmrt.New(wasmrt.Options{WorkerArgs: []string{workerArgument}, Log: log, Progress: os.Stderr})
	if err != nil {
		return nil, err
	}
	e.native = sync.OnceValues(func() (*native.Runner, error) {
		if settings.Native == "off" {
			return nil, errors.New("the native sandbox is turned off (--native=off)")
		}
		runner, err := native.New(native.Options{Log: log, Cgroups: native.Cgroups(settings.Cgroups), Hide: hide})
		e.started.Store(runner)
		return runner, err
	})
	e.Judge = judge.New(language.NewBuilder(language.Options{
		Catalog:  language.Builtin(),
		Wasm:     e.wasm,
		CacheDir: filepath.Join(cache, "tryout", "compilers"),
		Native:   func() (sandbox.Runner, error) { return e.native() },

		CompileTime: settings.CompileTime, CompileMemory: settings.CompileMemoryMB << 20, IncludeDir: settings.IncludeDir,
	}), settings.Settings())
	return e, nil
}

// Warm is for a server or a worker: it starts the sandbox, loads the guests, and makes compilers' shortcuts on the side,
// so that no run waits for them. It is no error if ctx ends first.
func (e *Engines) Warm(ctx context.Context, log *slog.Logger) error {
	if mode, err := e.NativeMode(); err != nil {
		log.Warn("this machine cannot run compiled languages; Python and JavaScript still work", "reason", err)
	} else {
		log.Info("native sandbox ready", "mode", mode)
	}
	e.Judge.Builder().StayResident()
	var guests []string
	for _, l := range e.Judge.Builder().Catalog().All() {
		if l.Guest != "" && !l.Disabled {
			guests = append(guests, l.Guest)
		}
	}
	if err := e.wasm.Warm(ctx, guests...); ctx.Err() == nil {
		return err
	}
	return nil
}

// NativeMode starts the native sandbox, and names the mechanisms that it uses or says why it cannot confine.
func (e *Engines) NativeMode() (string, error) {
	runner, err := e.native()
	if err != nil {
		return "", err
	}
	return runner.Mode(), nil
}

// A Check is the outcome of trying one mechanism of the native sandbox.
type Check = native.Check

// Diagnose tries each mechanism of the native sandbox for real.
func Diagnose(ctx context.Context) []Check {
	return native.Diagnose(ctx)
}

// Close stops both engines and removes all that they made.
func (e *Engines) Close() error {
	err := e.wasm.Close()
	if runner := e.started.Load(); runner != nil {
		err = errors.Join(err, runner.Close())
	}
	return err
}
