package native

import (
	"context"
	"errors"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/internal/win32"
	"github.com/tryout-judge/tryout/sandbox/native/internal/workdir"
)

const (
	// patience bounds the wait for what should take no time.
	patience = time.Minute
	// checkInterval is about the scheduler's tick, at which alone Windows advances CPU times.
	checkInterval = 15 * time.Millisecond
	// Measuring the folder costs more, so it is done less often, and seldom for an idle program.
	diskInterval, idleDiskInterval = 50 * time.Millisecond, time.Second
	// idleAfter is several ticks, so that a program that is only sharing a core is not taken for idle.
	idleAfter = 100 * time.Millisecond
	// lastWords is the time that a program has to die of a refusal of memory, which tells if it was for the stack.
	lastWords = 100 * time.Millisecond
)

// A watcher holds a running program to its limits.
type watcher struct {
	job      *win32.Job
	process  win32.Process
	folder   *workdir.Folder
	limits   sandbox.Limits
	idleness *idleness
}

// watch returns once the whole job is dead.
func (w *watcher) watch(ctx context.Context) (sandbox.Result, error) {
	began := time.Now()
	stop, watchErr := w.await(ctx, began)
	wall := time.Since(began)
	usage, emptyErr := w.job.Empty(patience)
	w.process.Wait(patience)
	code, codeErr := w.process.ExitCode()
	if err := errors.Join(watchErr, emptyErr, codeErr); err != nil {
		return sandbox.Result{}, err
	}
	result := conclude(stop, code, usage, w.limits)
	if (result.Stop == sandbox.Exited || result.Stop == sandbox.Crashed) && w.folder.Overflowed(w.limits.Disk) {
		result.Stop, result.Detail = sandbox.DiskLimit, ""
	}
	result.Wall = wall
	return result, nil
}

// await returns why the program must be stopped, or "" once its first process has ended by itself.
func (w *watcher) await(ctx context.Context, began time.Time) (sandbox.Stop, error) {
	var cpu time.Duration
	lastBusy, lastMeasured := began, began
	for !w.process.Wait(checkInterval) {
		usage, err := w.job.Usage()
		if stop := limitPassed(usage, w.limits); stop != "" || err != nil {
			if stop == sandbox.MemoryLimit {
				w.process.Wait(lastWords)
			}
			return stop, err
		}
		now := time.Now()
		if usage.CPU > cpu {
			cpu, lastBusy = usage.CPU, now
		}
		idle := now.Sub(lastBusy) > idleAfter
		switch unmeasured := now.Sub(lastMeasured); {
		case ctx.Err() != nil:
			return sandbox.Cancelled, nil
		case now.Sub(began) > w.limits.Wall:
			return sandbox.WallLimit, nil
		case unmeasured > diskInterval && !idle || unmeasured > idleDiskInterval:
			if w.folder.Overflowed(w.limits.Disk) {
				return sandbox.DiskLimit, nil
			}
			lastMeasured = time.Now()
		}
		w.idleness.set(idle)
	}
	return "", nil
}

func limitPassed(usage win32.Usage, limits sandbox.Limits) sandbox.Stop {
	switch {
	// Windows does not promise to deliver its message.
	case usage.MemoryRefused || usage.PeakMemory > limits.Memory:
		return sandbox.MemoryLimit
	case usage.ProcessRefused:
		return sandbox.ProcessLimit
	case usage.CPU > limits.CPU:
		return sandbox.CPULimit
	}
	return ""
}
