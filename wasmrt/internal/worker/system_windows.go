package worker

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

func orders() *os.File { return os.Stdin }

// threadClockStep is the scheduler's tick, at which alone Windows advances a thread's times.
const threadClockStep = time.Second / 64

var getThreadTimes = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetThreadTimes")

func threadTime() time.Duration {
	var created, exited, kernel, user int64                         // in units of 100 ns
	_, _, _ = getThreadTimes.Call(uintptr(windows.CurrentThread()), // cannot fail for the current thread
		uintptr(unsafe.Pointer(&created)), uintptr(unsafe.Pointer(&exited)), uintptr(unsafe.Pointer(&kernel)), uintptr(unsafe.Pointer(&user)))
	return time.Duration(kernel+user) * 100
}
