package warden

import (
	"errors"
	"fmt"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

const (
	// maxOpenFiles also bounds the kernel's pipe and socket buffers, which only a cgroup counts.
	maxOpenFiles = 256
	// maxZombies is how many ended children a program may leave uncollected.
	maxZombies = 1024
	// minStack leaves room for the arguments, which may take a quarter of it.
	minStack = 1 << 20
)

// A call is one system call for the child to make. The assembly knows this layout.
type call struct {
	number uintptr
	args   [6]uintptr
	result int64
}

// vfork starts a child that shares this memory and makes one call after another, until one fails or
// is execve. It returns then, with the child's id or a negated errno. No Go code runs in the child.
//
//go:noescape
func vfork(calls *call) int64

// A script is all that a child does between vfork and its program.
type script struct {
	key    key
	calls  []call
	steps  []string
	pinner runtime.Pinner
}

func (s *script) add(step string, number uintptr, args ...uintptr) {
	c := call{number: number}
	copy(c.args[:], args)
	c.args[5] = uintptr(s.key)
	s.calls, s.steps = append(s.calls, c), append(s.steps, step)
}

// pin keeps memory in place until the child has used it.
func (s *script) pin(pointer unsafe.Pointer) uintptr {
	s.pinner.Pin(pointer)
	return uintptr(pointer)
}

// limit sets a resource limit, or comes as near to it as the host's own hard limit allows.
func (s *script) limit(resource int, value uint64) {
	limit := new(unix.Rlimit)
	_ = unix.Getrlimit(resource, limit)
	limit.Cur = min(limit.Max, value)
	// Solutions often raise their own stack limit. The memory limit holds them all the same.
	if resource != unix.RLIMIT_STACK {
		limit.Max = limit.Cur
	}
	s.add("setting a resource limit", unix.SYS_PRLIMIT64, 0, uintptr(resource), s.pin(unsafe.Pointer(limit)))
}

// stackLimit lets the stack use all the memory. glibc reserves as much for each thread, which costs nothing
// unless the machine is too small to grant it. Told that there is no limit, it reserves 2 MiB.
func (w *warden) stackLimit(memory int64) uint64 {
	if memory > w.granted && !kernelGrants(memory) {
		return unix.RLIM_INFINITY
	}
	w.granted = max(w.granted, memory)
	return uint64(max(memory, minStack))
}

// spawn starts the program, traced, so that it stops before its first instruction.
func (w *warden) spawn(request *wire.Request, stdio []int) (int, error) {
	path, pathErr := syscall.BytePtrFromString(request.Path)
	args, argsErr := syscall.SlicePtrFromStrings(request.Args)
	env, envErr := syscall.SlicePtrFromStrings(request.Env)
	if errors.Join(pathErr, argsErr, envErr) != nil {
		return 0, errors.New("an argument or a variable has a zero byte in it")
	}
	s := script{key: w.key, calls: make([]call, 0, 16), steps: make([]string, 0, 16)}
	defer s.pinner.Unpin()

	s.add("leaving the warden's session", unix.SYS_SETSID)
	for target, fd := range stdio {
		s.add("connecting a stream", unix.SYS_DUP3, uintptr(fd), uintptr(target))
	}
	s.add("entering the work folder", unix.SYS_CHDIR, s.pin(cString(sandbox.WorkDir)))
	s.limit(unix.RLIMIT_STACK, w.stackLimit(request.Limits.Memory))
	s.limit(unix.RLIMIT_FSIZE, uint64(w.folders.capacity()))
	s.limit(unix.RLIMIT_NOFILE, maxOpenFiles)
	s.limit(unix.RLIMIT_NPROC, uint64(request.Limits.Processes)+maxZombies)
	header, none := &unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, new([2]unix.CapUserData)
	s.add("dropping capabilities", unix.SYS_CAPSET, s.pin(unsafe.Pointer(header)), s.pin(unsafe.Pointer(none)))
	s.add("asking to be traced", unix.SYS_PTRACE, unix.PTRACE_TRACEME)
	s.add("running "+request.Args[0], unix.SYS_EXECVE, s.pin(unsafe.Pointer(path)), s.pin(unsafe.Pointer(&args[0])), s.pin(unsafe.Pointer(&env[0])))

	pid := vfork(&s.calls[0])
	if pid < 0 {
		return 0, fmt.Errorf("making a process: %w", unix.Errno(-pid))
	}
	for i, c := range s.calls {
		if c.result < 0 {
			stage := wire.Starting
			if c.number == unix.SYS_PTRACE {
				stage = wire.Tracing
			}
			return 0, wire.Fail(stage, fmt.Errorf("%s: %w", s.steps[i], unix.Errno(-c.result)))
		}
	}
	return int(pid), nil
}

// start spawns the program and closes the warden's copies of its streams.
func (r *run) start(stdio []int) (err error) {
	if len(stdio) != 3 {
		return fmt.Errorf("got %d standard streams", len(stdio))
	}
	r.began = time.Now()
	r.main, err = r.spawn(r.request, stdio)
	for _, fd := range stdio {
		_ = unix.Close(fd)
	}
	return err
}
