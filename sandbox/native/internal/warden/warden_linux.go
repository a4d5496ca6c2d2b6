// Package warden is the first process of a box: a set of namespaces that runs one program at a time.
//
// The warden builds the box's file system and installs the system call filter once, so that a run
// costs little more than vfork and exec. It traces every thread of the program, which gives exact
// counts and the cause of a crash with or without cgroups. When it ends, the kernel ends all in the box.
package warden

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

type warden struct {
	socket  *socket
	link    *wire.Link
	key     key
	folders *folders
	watcher *watcher
	// These files of the box's namespaces are not in the /proc that programs get. Each is -1 if absent.
	lastPID, socketCount int
	granted              int64 // the largest stack that the kernel is known to grant
}

// Serve runs programs until the server goes away.
func Serve() error {
	// The warden ends a run by signalling all that it can see.
	if os.Getpid() != 1 {
		return errors.New("a warden must be the first process of its own namespace")
	}
	// The filter binds one thread, and a traced program answers only to the thread that started it.
	runtime.LockOSThread()

	w := &warden{socket: &socket{fd: wire.LinkFD}, key: newKey()}
	w.link = wire.NewLink(w.socket)
	var setup wire.Setup
	if err := w.link.Receive(&setup); err != nil {
		return ignoreHangUp(err)
	}
	failure := w.prepare(setup)
	err := w.link.Send(wire.Report{Final: true, Failure: failure})
	for err == nil && failure == nil {
		err = w.serveOne()
	}
	return ignoreHangUp(err)
}

func ignoreHangUp(err error) error {
	for _, hangUp := range []error{io.EOF, io.ErrUnexpectedEOF, unix.EPIPE, unix.ECONNRESET} {
		if errors.Is(err, hangUp) {
			return nil
		}
	}
	return err
}

func (w *warden) prepare(setup wire.Setup) *wire.Failure {
	// Should the machine run out of memory, boxes go before anything else.
	if err := os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0); err != nil {
		return wire.Fail(wire.Namespaces, err)
	}
	w.lastPID, _ = unix.Open("/proc/sys/kernel/ns_last_pid", unix.O_WRONLY|unix.O_CLOEXEC, 0)
	w.socketCount, _ = unix.Open("/proc/self/net/sockstat", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err := unix.Sethostname([]byte(hostname)); err != nil {
		return wire.Fail(wire.Namespaces, fmt.Errorf("using the new user namespace: %w", err))
	}
	if err := enterRoot(setup.View); err != nil {
		return wire.Fail(wire.Mounts, err)
	}
	if err := becomeGuest(); err != nil {
		return wire.Fail(wire.Namespaces, err)
	}
	silenceChildSignals()
	w.folders = newFolders(w.key)
	var err error
	if w.watcher, err = startWatcher(); err != nil {
		return wire.Fail(wire.Tracing, err)
	}
	return wire.Fail(wire.Filter, filter(w.key).Install(0))
}

// serveOne answers a request and then tidies up, while the server is already busy with the answer.
func (w *warden) serveOne() error {
	var request wire.Request
	if err := w.link.Receive(&request); err != nil {
		return err
	}
	report, err := w.execute(&request, w.socket.takeDescriptors())
	if err != nil {
		// The stream may be anywhere in a file's content, so the box is of no further use.
		return errors.Join(w.link.Send(wire.Report{Final: true, Failure: wire.Fail(wire.Starting, err)}), io.EOF)
	}
	if err := w.link.Send(report, contentsOf(report.Files)...); err != nil {
		return err
	}
	return w.folders.clear()
}

func (w *warden) execute(request *wire.Request, stdio []int) (wire.Report, error) {
	if err := w.folders.fill(request, w.link); err != nil {
		return wire.Report{}, wire.Fail(wire.Mounts, err)
	}
	if w.lastPID >= 0 {
		// Otherwise a program's id would tell how many threads the last one made.
		_, _ = unix.Pwrite(w.lastPID, []byte("99"), 0)
	}
	r := newRun(w, request)
	if err := r.start(stdio); err != nil {
		return wire.Report{}, err
	}
	w.watcher.watch(r)
	err := r.trace()
	w.watcher.rest()
	if err != nil {
		return wire.Report{}, wire.Fail(wire.Tracing, err)
	}
	return r.finish()
}
