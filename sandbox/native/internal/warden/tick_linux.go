package warden

import (
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

const (
	busyInterval = 10 * time.Millisecond
	// restInterval is for a program that has been quiet for restTicks, as one waiting for input is.
	restInterval = 50 * time.Millisecond
	restTicks    = 10
	idleTicks    = 2
	// A program that runs for less than this part of the time does no more than a runtime's housekeeping.
	quietShare = 20
)

// A pace is what the ticks have seen of a program's activity.
type pace struct {
	elapsed, cpu time.Duration // at the last tick
	starved      time.Duration // ready to run, with no core free
	quietTicks   int
	lastReady    int  // a thread's id
	idle         bool // as last reported
}

// tick checks the limits, and returns the time until the next check.
func (r *run) tick() time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	if main := r.processes[r.main]; r.killed || main == nil || main.threads == 0 {
		return busyInterval
	}
	ran := r.measurePace()
	if ran {
		r.measureSockets()
		r.measureMemory()
	}
	switch p, limits := r.pace, r.request.Limits; {
	case r.report.Memory > limits.Memory:
		r.stop(sandbox.MemoryLimit, "")
	case ran && r.folders.overflowed():
		r.stop(sandbox.DiskLimit, "")
	case p.cpu > limits.CPU:
		r.stop(sandbox.CPULimit, "")
	case max(p.elapsed-p.starved, p.elapsed/wire.MaxStretch) > limits.Wall:
		r.stop(sandbox.WallLimit, "")
	case r.request.ReportIdle && p.idle != (p.quietTicks >= idleTicks):
		r.pace.idle = !p.idle
		_ = r.link.Send(wire.Report{Idle: r.pace.idle})
	}
	if r.pace.quietTicks >= restTicks {
		return restInterval
	}
	return busyInterval
}

// measurePace reports whether the program has run since the last tick.
func (r *run) measurePace() bool {
	p := &r.pace
	elapsed, cpu := time.Since(r.began), r.measureCPU()
	passed, spent := elapsed-p.elapsed, cpu-p.cpu
	p.elapsed, p.cpu = elapsed, cpu
	ready := spent < passed && r.anyThreadReady()
	if ready {
		p.starved += passed - spent
	}
	// An idle program is not woken by a glimpse of its housekeeping.
	if p.quietTicks++; spent > passed/quietShare || ready && !p.idle {
		p.quietTicks = 0
	}
	return spent > 0
}

// anyThreadReady reports whether a thread is waiting for nothing but a core or the warden.
func (r *run) anyThreadReady() bool {
	// Of a runtime's many threads, it is usually the same one.
	if r.threads[r.pace.lastReady] != nil && isReady(r.pace.lastReady) {
		return true
	}
	for tid := range r.threads {
		if isReady(tid) {
			r.pace.lastReady = tid
			return true
		}
	}
	return false
}

func isReady(tid int) bool {
	state := string(readFigures(tid, "status").word("State"))
	return state == "R" || state == "t"
}
