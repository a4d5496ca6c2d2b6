package worker

import (
	"runtime"
	"time"
)

// A cpuClock measures one goroutine's processor time, by keeping it on one thread while it runs.
type cpuClock struct {
	before     time.Duration // the sum of earlier stretches
	threadFrom time.Duration
	wallFrom   time.Time
}

func (c *cpuClock) start() {
	runtime.LockOSThread()
	c.threadFrom, c.wallFrom = threadTime(), time.Now()
}

// read is for a clock that has been started.
func (c *cpuClock) read() time.Duration {
	stretch := threadTime() - c.threadFrom
	if threadClockStep > 0 { // the wall clock tells where, within the step, the truth lies
		stretch = min(stretch+threadClockStep, time.Since(c.wallFrom))
	}
	return c.before + stretch
}

// stop frees the thread.
func (c *cpuClock) stop() {
	c.before = c.read()
	runtime.UnlockOSThread()
}
