// Package worker is the process in which guests run. It holds no secrets, and can read only the cache.
package worker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"github.com/tryout-judge/tryout/sandbox/confine"
	"github.com/tryout-judge/tryout/wasmrt/internal/machine"
	"github.com/tryout-judge/tryout/wasmrt/internal/snapshot"
	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

// quietTime is how long after its last job the worker gives memory back.
const quietTime = 3 * time.Second

type worker struct {
	cacheDir string
	reports  *wire.Sender[wire.Report]
	quiet    *time.Timer
	images   sync.Map // entry name to *machine.Image
	runs     sync.Map // job to *run
}

// Serve confines this process, and then takes orders on its standard input until that ends.
func Serve(cacheDir string) error {
	if err := confine.Self(confine.Options{Read: append(snapshot.Needs(), cacheDir)}); err != nil {
		return fmt.Errorf("confining the WebAssembly worker: %w", err)
	}
	// These reach a whole terminal or service. What to do about them is the Runner's choice.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	// Go cannot preempt a guest between ticks, and reads no orders while all its Ps are busy.
	// With Ps to spare, the kernel shares out the cores.
	runtime.GOMAXPROCS(2*runtime.GOMAXPROCS(0) + 2)

	w := &worker{cacheDir: cacheDir, reports: wire.NewSender[wire.Report](os.Stdout)}
	w.quiet = time.AfterFunc(quietTime, w.shrink)
	if err := wire.Receive(orders(), w.obey); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (w *worker) shrink() {
	for _, image := range w.images.Range {
		complain(image.(*machine.Image).Trim())
	}
	debug.FreeOSMemory()
}

// complain is for an error that harms no run. The Runner logs it if the worker comes to grief.
func complain(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

// obey never blocks.
func (w *worker) obey(order *wire.Order) error {
	switch {
	case order.Load != "":
		go func() { w.finish(order.Job, nil, wire.Result{}, w.load(order.Load)) }()
	case order.Start != nil:
		r := newRun(w, order.Job, order.Start)
		w.runs.Store(order.Job, r)
		go r.execute()
	default:
		if r, running := w.runs.Load(order.Job); running {
			r.(*run).obey(order)
		}
	}
	return nil
}

func (w *worker) load(entry string) error {
	image, err := machine.Load(context.Background(), filepath.Join(w.cacheDir, entry))
	if err != nil {
		return err
	}
	if _, had := w.images.LoadOrStore(entry, image); had {
		return image.Close()
	}
	return nil
}

func (w *worker) finish(job uint64, output []wire.Output, result wire.Result, err error) {
	done := &wire.Done{Result: result}
	if err != nil {
		done.Error = err.Error()
	}
	w.reports.Send(&wire.Report{Job: job, Output: output, Done: done})
	w.runs.Delete(job)
	w.quiet.Reset(quietTime)
}
