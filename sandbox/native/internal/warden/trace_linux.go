package warden

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/crash"
)

const traceOptions = unix.PTRACE_O_TRACEFORK | unix.PTRACE_O_TRACEVFORK | unix.PTRACE_O_TRACECLONE |
	unix.PTRACE_O_TRACEEXEC | unix.PTRACE_O_TRACEEXIT | unix.PTRACE_O_TRACESECCOMP

// trace follows the program until nothing of it is left. Threads stop only when they are born, start a
// program, get a signal, make a call that the filter singles out, or exit: never for ordinary work.
func (r *run) trace() error {
	for {
		var status unix.WaitStatus
		var usage unix.Rusage
		tid, err := unix.Wait4(-1, &status, unix.WALL, &usage)
		switch {
		case errors.Is(err, unix.EINTR):
			continue
		case errors.Is(err, unix.ECHILD):
			return nil
		case err != nil:
			return err
		}
		r.mu.Lock()
		if !status.Stopped() {
			r.ended(tid, status, &usage)
		} else if signal := r.stopped(tid, status); !r.killed || status.TrapCause() == unix.PTRACE_EVENT_EXIT {
			// A killed thread goes on to its last stop by itself, and resuming it could make it skip that.
			r.key.resume(tid, signal)
		}
		r.mu.Unlock()
	}
}

// stopped handles a stop and returns the signal to deliver, if any.
func (r *run) stopped(tid int, status unix.WaitStatus) unix.Signal {
	signal, event := status.StopSignal(), int(status>>16)
	if event == unix.PTRACE_EVENT_EXEC {
		r.changedProgram(tid)
		return 0
	}
	t := r.threads[tid]
	if t == nil {
		t = r.born(tid)
		if tid == r.main {
			r.launched(signal)
			return 0
		}
	}
	switch event {
	case 0:
		return r.signalled(tid, t, signal)
	case unix.PTRACE_EVENT_SECCOMP:
		r.judgeCall(tid)
	case unix.PTRACE_EVENT_EXIT:
		r.exiting(tid, t)
	}
	return 0
}

// born counts a thread before it has run an instruction, so the limit on processes is exact.
func (r *run) born(tid int) *thread {
	pid := r.main
	// The null signal reaches only a thread of that process, and costs far less than asking /proc.
	if tid != pid && unix.Tgkill(pid, tid, 0) != nil {
		pid = int(readFigures(tid, "status").number("Tgid"))
	}
	if r.processes[pid] == nil {
		r.processes[pid] = &process{pid: pid}
	}
	t := &thread{process: r.processes[pid], stackTop: r.stackPointer(tid)}
	t.process.threads++
	r.threads[tid] = t
	if len(r.threads) > r.request.Limits.Processes && !r.over {
		r.stop(sandbox.ProcessLimit, "")
	}
	return t
}

// launched handles the main process's first stop, which is for SIGTRAP unless the kernel could not map it.
func (r *run) launched(signal unix.Signal) {
	if err := r.key.call(unix.SYS_PTRACE, unix.PTRACE_SETOPTIONS, uintptr(r.main), 0, traceOptions, 0); err != nil {
		r.kill()
	}
	if signal == unix.SIGSEGV {
		r.stop(sandbox.MemoryLimit, "")
	}
	r.judgeAllocation(staticBytes(r.main))
}

// changedProgram follows an execve, after which the thread that made it has the id of its process.
func (r *run) changedProgram(pid int) {
	if former, err := inspect[uint64](r.key, unix.PTRACE_GETEVENTMSG, pid); err == nil {
		r.forget(int(former))
	}
	r.forget(pid)
	r.born(pid)
	r.judgeAllocation(staticBytes(pid))
}

func (r *run) signalled(tid int, t *thread, signal unix.Signal) unix.Signal {
	switch signal {
	case unix.SIGSTOP, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU:
		// Each new thread gets the first of these, and a box has no job control.
		return 0
	case unix.SIGXFSZ:
		r.stop(sandbox.DiskLimit, "")
	case unix.SIGSEGV:
		if t.process.pid == r.main {
			r.overflow = r.faultedInStack(tid, t)
		}
	}
	return signal
}

// exiting takes the last look at a thread, while its memory is still there.
func (r *run) exiting(tid int, t *thread) {
	if r.report.Stop == sandbox.MemoryLimit && r.stackFillsMemory(tid, t) {
		r.report.Stop, r.report.Detail = sandbox.StackOverflow, crash.StackOverflow
	}
	if tid == r.main {
		if status, err := inspect[uint64](r.key, unix.PTRACE_GETEVENTMSG, tid); err == nil && unix.WaitStatus(status).Signaled() {
			r.report.Unflushed = unflushed(tid)
		}
	}
	if t.process.threads == 1 {
		t.process.readCPU()
		r.measureMemory()
	}
	r.forget(tid)
}

func (r *run) forget(tid int) {
	if t := r.threads[tid]; t != nil {
		t.process.threads--
		delete(r.threads, tid)
	}
}

// ended handles a thread's death. That of a process's first thread comes after all the others.
func (r *run) ended(tid int, status unix.WaitStatus, usage *unix.Rusage) {
	if p := r.processes[tid]; p != nil {
		if r.threads[tid] != nil {
			// It was killed past its last stop. This figure may include its children, but hides nothing.
			p.cpu = max(p.cpu, time.Duration(usage.Utime.Nano()+usage.Stime.Nano()))
		}
		r.endedCPU += p.cpu
		delete(r.processes, tid)
	}
	r.forget(tid)
	if tid == r.main && !r.over {
		r.over, r.status, r.report.Wall = true, status, time.Since(r.began)
		r.kill()
	}
}

func (r *run) stackPointer(tid int) uint64 {
	info, _ := inspect[syscallInfo](r.key, unix.PTRACE_GET_SYSCALL_INFO, tid)
	return info.stackPointer
}
