package seccomp

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// An Action is the kernel's answer to a system call.
type Action uint32

// Allow runs the call, and Kill ends the process.
const (
	Allow Action = unix.SECCOMP_RET_ALLOW
	Kill  Action = unix.SECCOMP_RET_KILL_PROCESS
)

// Fail skips the call and returns errno. With zero, the call appears to succeed.
func Fail(errno unix.Errno) Action {
	return unix.SECCOMP_RET_ERRNO | Action(errno)
}

// Trace stops the caller and gives its tracer the note. Without a tracer the call fails.
func Trace(note uint16) Action {
	return unix.SECCOMP_RET_TRACE | Action(note)
}

// A Rule answers one system call when all its conditions hold.
type Rule struct {
	Call uint32
	When []Condition
	Then Action
}

// On makes a Rule.
func On(call uint32, then Action, when ...Condition) Rule {
	return Rule{Call: call, When: when, Then: then}
}

// Each gives several calls the same answer.
func Each(then Action, calls ...uint32) []Rule {
	rules := make([]Rule, len(calls))
	for i, call := range calls {
		rules[i] = On(call, then)
	}
	return rules
}

// ForValues answers a call when one argument has any of the values.
func ForValues(call uint32, arg Word, then Action, values ...uint32) []Rule {
	rules := make([]Rule, len(values))
	for i, value := range values {
		rules[i] = On(call, then, arg.Is(value))
	}
	return rules
}

// A Filter answers with the first rule that matches.
type Filter struct {
	Rules   []Rule
	Default Action
	// Foreign answers calls made through another architecture's table, where numbers mean other things.
	Foreign Action
}

// Install binds the calling thread and all that it starts, for good.
// With unix.SECCOMP_FILTER_FLAG_TSYNC it binds every thread of the process.
func (f Filter) Install(flags uintptr) error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up new privileges: %w", err)
	}
	code := f.compile()
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	thread, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	switch {
	case errno != 0:
		return fmt.Errorf("installing the seccomp filter: %w", errno)
	case thread != 0:
		return fmt.Errorf("installing the seccomp filter: thread %d has a filter of its own", thread)
	}
	return nil
}
