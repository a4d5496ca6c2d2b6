//go:build unix

package cache

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// giveWay lets students' programs have the cores first. On Linux a priority is the thread's own.
func giveWay() {
	const nice = 10
	runtime.LockOSThread()
	_ = unix.Setpriority(unix.PRIO_PROCESS, 0, nice) // it fails only if the priority is lower already
}
