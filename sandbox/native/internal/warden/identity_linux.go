package warden

import (
	"fmt"
	"math"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

// becomeGuest takes on all that every program will inherit. The warden keeps its capabilities,
// because no user of the box has id 0, and with them it is out of its programs' reach.
func becomeGuest() error {
	if err := syscall.Setresgid(wire.GuestID, wire.GuestID, wire.GuestID); err != nil {
		return fmt.Errorf("changing group: %w", err)
	}
	if err := syscall.Setresuid(wire.GuestID, wire.GuestID, wire.GuestID); err != nil {
		return fmt.Errorf("changing user: %w", err)
	}
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return fmt.Errorf("hiding the warden's memory: %w", err)
	}
	if err := unix.CloseRange(3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC); err != nil {
		return fmt.Errorf("keeping descriptors from programs: %w", err)
	}
	// This fails without keyrings or over their quota. The filter keeps programs from them in any case.
	_, _ = unix.KeyctlInt(unix.KEYCTL_JOIN_SESSION_KEYRING, 0, 0, 0, 0)
	// The warden is born with lax timers, and programs get the usual ones.
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(50*time.Microsecond), 0, 0, 0)
	// Huge pages would make a program's memory depend on the host: 2 MiB for each thread's stack.
	_ = unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0)
	// Queued signals and timers are the kernel's memory. This fails only where the limit is lower.
	_ = unix.Setrlimit(unix.RLIMIT_SIGPENDING, &unix.Rlimit{Cur: 1024, Max: 1024})
	// One byte, unlike none, also stops a dump that the host would pipe to its crash reporter.
	// It fails only where the hard limit is already zero.
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{Cur: 1, Max: 1})
	return nil
}

// silenceChildSignals removes Go's handler, which would run for nothing at each stop of a traced thread.
func silenceChildSignals() {
	var defaultAction [4]uint64
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(unix.SIGCHLD), uintptr(unsafe.Pointer(&defaultAction)), 0, 8, 0, 0)
}
