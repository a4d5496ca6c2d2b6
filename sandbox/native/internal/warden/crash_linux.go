package warden

import (
	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox/native/internal/crash"
)

// explain puts a fatal signal in a student's words.
func explain(signal unix.Signal) string {
	switch signal {
	case unix.SIGSEGV:
		return crash.BadAddress
	case unix.SIGFPE:
		return crash.BadDivision
	case unix.SIGABRT:
		return crash.Aborted
	case unix.SIGBUS:
		return crash.BusError
	case unix.SIGILL, unix.SIGTRAP:
		return crash.IllegalInstruction
	}
	return "ended by a signal: " + signal.String()
}

// faultedInStack reports whether a thread's SIGSEGV is for an address that its stack should have had.
func (r *run) faultedInStack(tid int, t *thread) bool {
	// Code touches memory a little below the stack pointer before it moves the pointer.
	const reach = 64 << 10
	info, err := inspect[signalInfo](r.key, unix.PTRACE_GETSIGINFO, tid)
	pointer := r.stackPointer(tid)
	return err == nil && info.code > 0 && pointer > reach && info.address >= pointer-reach && info.address < t.stackTop
}

// stackFillsMemory reports whether it was a thread's stack that reached the memory limit.
// The stack may use all of that, so endless recursion passes both limits at about the same moment.
func (r *run) stackFillsMemory(tid int, t *thread) bool {
	depth, limit := int64(t.stackTop-r.stackPointer(tid)), r.request.Limits.Memory
	return depth > limit/8*7 && depth < 2*limit
}
