package native

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"time"
	"weak"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/cgroup"
	"github.com/tryout-judge/tryout/sandbox/native/internal/view"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

// patience is how long a warden may take over what should take milliseconds.
const patience = time.Minute

// A box is the server's handle on a warden and its namespaces. It runs one program at a time.
type box struct {
	view   view.View
	owner  int
	warden *exec.Cmd
	group  *cgroup.Group // nil without cgroups
	socket *socket
	link   *wire.Link
	stops  *os.File
	serial uint64
	kept   executable
	stored int64 // bytes of the last run's files
}

// An executable identifies the file that a box keeps from one run to the next.
type executable struct {
	name    string
	content weak.Pointer[sandbox.Blob]
}

// startBox returns once the box is ready for a program. It calls enclose while the warden starts up.
func startBox(v view.View, owner int, enclose func(pid int) *cgroup.Group) (*box, error) {
	b := &box{view: v, owner: owner, warden: helper(wardenName)}
	err := b.startWarden()
	if err == nil {
		err = b.link.Send(wire.Setup{View: v})
	}
	var ready wire.Report
	if err == nil {
		b.group = enclose(b.warden.Process.Pid)
		_ = b.socket.SetDeadline(time.Now().Add(patience))
		if err = b.link.Receive(&ready); err != nil {
			err = fmt.Errorf("the warden did not answer (does main call native.Init first?): %w", err)
		}
	}
	if ready.Failure != nil {
		err = ready.Failure
	}
	if err != nil {
		return nil, errors.Join(wire.Fail(wire.Namespaces, err), b.destroy())
	}
	return b, nil
}

func (b *box) startWarden() error {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "link"), os.NewFile(uintptr(pair[1]), "link")
	defer ours.Close()
	defer theirs.Close()
	conn, err := net.FileConn(ours)
	if err != nil {
		return err
	}
	b.socket = &socket{UnixConn: conn.(*net.UnixConn)}
	b.link = wire.NewLink(b.socket)
	stopReader, stops, err := os.Pipe()
	if err != nil {
		return err
	}
	defer stopReader.Close()
	b.stops = stops
	b.warden.ExtraFiles = []*os.File{wire.LinkFD - 3: theirs, wire.StopFD - 3: stopReader}
	b.warden.SysProcAttr = wardenAttributes(b.owner)
	if err := startUnhurried(b.warden); err != nil {
		return wire.Fail(wire.Namespaces, fmt.Errorf("making a user namespace: %w", errors.Unwrap(err)))
	}
	return nil
}

// startUnhurried starts a process whose threads' sleeps may run long. Otherwise Go's monitor thread
// wakes every 20 µs while the warden is in a system call, which costs a tenth of a short run.
func startUnhurried(cmd *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(5*time.Millisecond), 0, 0, 0)
	defer func() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, 0, 0, 0, 0) }() // back to the thread's default
	return cmd.Start()
}

// stop asks the warden to end the numbered run, if that is still going.
func (b *box) stop(serial uint64) {
	_, _ = b.stops.Write(binary.NativeEndian.AppendUint64(nil, serial))
}

// ranOutOfMemory reports whether the box has hit its cgroup's ceiling.
func (b *box) ranOutOfMemory() bool {
	return b.group != nil && b.group.HasKilled()
}

// destroy returns once every process of the box is gone: the kernel lets the warden be collected last.
func (b *box) destroy() error {
	if b.warden.Process != nil {
		_, _ = b.warden.Process.Kill(), b.warden.Wait()
	}
	if b.socket != nil {
		_ = b.socket.Close()
	}
	if b.stops != nil {
		_ = b.stops.Close()
	}
	if b.group != nil {
		return b.group.Remove()
	}
	return nil
}

// socket is the server's end of the link.
type socket struct {
	*net.UnixConn
	attached []int // descriptors to send with the next bytes
}

func (s *socket) Write(p []byte) (int, error) {
	if s.attached == nil {
		return s.UnixConn.Write(p)
	}
	n, _, err := s.WriteMsgUnix(p, unix.UnixRights(s.attached...), nil)
	s.attached = nil
	if err != nil || n == len(p) {
		return max(n, 0), err
	}
	rest, err := s.UnixConn.Write(p[n:])
	return n + rest, err
}
