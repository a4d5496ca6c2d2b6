package warden

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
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
	w.setTimer(busyInterval)
	w.cancelIfAsked()
}

func (w *watcher) rest() {
	w.setTimer(0)
	w.current.Store(nil)
}

func (w *watcher) tick() {
	if r := w.current.Load(); r != nil {
		w.setTimer(r.tick())
	}
}

// setTimer asks for one tick, or with zero for none.
func (w *watcher) setTimer(interval time.Duration) {
	_ = unix.TimerfdSettime(w.timer, 0, &unix.ItimerSpec{Value: unix.NsecToTimespec(int64(interval))}, nil)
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
			w.cancelled.Store(max(w.cancelled.Load(), binary.NativeEndian.Uint64(word[:])))
			w.cancelIfAsked()
		}
		if n, _ := unix.Read(w.timer, word[:]); n > 0 {
			w.tick()
		}
	}
}
