//go:build unix

package worker

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// orders is standard input through Go's poller, so that the thread that reads an order goes on to run it.
func orders() *os.File {
	if unix.SetNonblock(unix.Stdin, true) != nil {
		return os.Stdin
	}
	return os.NewFile(uintptr(unix.Stdin), "orders")
}

// threadClockStep is zero because the clock is exact.
const threadClockStep = 0

func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // fails only for an unknown clock
	return time.Duration(now.Nano())
}
