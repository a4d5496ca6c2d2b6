package warden

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

const (
	tickInterval = 10 * time.Millisecond
	// A program that uses less than this in a tick is doing no more than a runtime's housekeeping.
	quietCPU = time.Millisecond / 2
)

// A watcher checks the current run against its limits, and listens to the server.
// Its timer is the kernel's, so a run that ends before the first tick never wakes it.
type watcher struct {
	timer     int
	current   atomic.Pointer[run]
	cancelled atomic.Uint64
}

func startWatcher() (*watcher, error) {
	timer, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_CLOEXEC|unix.TFD_NONBLOCK)
	if err != nil {
		return nil, fmt.Errorf("making a timer: %w", err)
	}
	w := &watcher{timer: timer}
	go w.listen()
	return w, nil
}

func (w *watcher) watch(r *run) {
	w.current.Store(r)
	w.setTimer(tickInterval)
	w.cancelIfAsked()
}

func (w *watcher) rest() {
	w.setTimer(0)
	w.current.Store(nil)
}

func (w *watcher) setTimer(interval time.Duration) {
	every := unix.NsecToTimespec(int64(interval))
	_ = unix.TimerfdSettime(w.timer, 0, &unix.ItimerSpec{Interval: every, Value: every}, nil)
}

func (w *watcher) cancelIfAsked() {
	if r := w.current.Load(); r != nil && r.request.Serial == w.cancelled.Load() {
		r.cancel()
	}
}

// listen ends the warden, and so the box, when the server closes the pipe or dies.
func (w *watcher) listen() {
	var word [8]byte
	for {
		events := []unix.PollFd{{Fd: wire.StopFD, Events: unix.POLLIN}, {Fd: int32(w.timer), Events: unix.POLLIN}}
		if _, err := unix.Poll(events, -1); err != nil && !errors.Is(err, unix.EINTR) {
			os.Exit(1)
		}
		if events[0].Revents != 0 {
			if n, _ := unix.Read(wire.StopFD, word[:]); n != len(word) {
				os.Exit(0)
			}
			w.cancelled.Store(binary.NativeEndian.Uint64(word[:]))
			w.cancelIfAsked()
		}
		if n, _ := unix.Read(w.timer, word[:]); n > 0 {
			if r := w.current.Load(); r != nil {
				r.tick()
			}
		}
	}
}

func (r *run) tick() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.killed {
		return
	}
	limits, cpu := r.request.Limits, r.measureCPU()
	spent := cpu - r.lastCPU
	r.lastCPU = cpu
	if spent > 0 {
		r.measureMemory()
	}
	switch elapsed := time.Since(r.began); {
	case r.report.Memory > limits.Memory:
		r.stop(sandbox.MemoryLimit, "")
	case spent > 0 && r.folders.overflowed():
		r.stop(sandbox.DiskLimit, "")
	case cpu > limits.CPU:
		r.stop(sandbox.CPULimit, "")
	case elapsed > limits.Wall && (elapsed/wire.MaxStretch > limits.Wall || elapsed-r.starvation() > limits.Wall):
		r.stop(sandbox.WallLimit, "")
	case r.request.ReportIdle:
		r.reportIdleness(spent)
	}
}

// reportIdleness calls a program idle after two quiet ticks, and busy after one that is not.
func (r *run) reportIdleness(spent time.Duration) {
	if r.quietTicks++; spent > quietCPU || !r.idle && !r.allAsleep() {
		r.quietTicks = 0
	}
	if idle := r.quietTicks >= 2; idle != r.idle {
		r.idle = idle
		_ = r.link.Send(wire.Report{Idle: idle})
	}
}
