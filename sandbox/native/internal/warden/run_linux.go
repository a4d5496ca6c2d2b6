package warden

import (
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/crash"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

// A run is what the tracing thread and the watcher know of one program.
type run struct {
	*warden
	request *wire.Request
	main    int
	began   time.Time

	mu        sync.Mutex
	threads   map[int]*thread  // those that have not begun to exit
	processes map[int]*process // those that have not been collected
	report    wire.Report
	status    unix.WaitStatus // of the main process, once over
	over      bool            // the main process has ended
	killed    bool
	overflow  bool          // the main process's last fault was in its stack
	endedCPU  time.Duration // of the collected processes
	shared    int64         // bytes of shared anonymous memory ever mapped
	buffers   int64         // bytes that sockets may hold
	pace      pace
}

type process struct {
	pid     int
	threads int
	cpu     time.Duration // as last read
}

type thread struct {
	process  *process
	stackTop uint64
}

func newRun(w *warden, request *wire.Request) *run {
	return &run{warden: w, request: request, threads: map[int]*thread{}, processes: map[int]*process{}}
}

// stop ends the program. The first reason is the one reported.
func (r *run) stop(reason sandbox.Stop, detail string) {
	if r.report.Stop == "" {
		r.report.Stop, r.report.Detail = reason, detail
	}
	r.kill()
}

// kill signals only once: a second signal would take threads out of their last stop before they are measured.
func (r *run) kill() {
	if !r.killed {
		r.killed = true
		r.key.killAll()
	}
}

// cancel is the server's request to stop.
func (r *run) cancel() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.over {
		r.stop(sandbox.Cancelled, "")
	}
}

// finish makes the report once nothing of the program is left.
func (r *run) finish() (wire.Report, error) {
	report, limits := r.report, r.request.Limits
	report.Final, report.CPU = true, r.endedCPU
	report.ExitCode = r.status.ExitStatus()
	if r.status.Signaled() {
		report.ExitCode = 128 + int(r.status.Signal())
	}
	report.Stored = r.folders.stored()
	files, total, err := collect(r.request.Collect)
	// Holes and hard links make files that are larger than the room they take.
	oversized := total > r.folders.capacity()
	if !oversized {
		report.Files = files
	}
	switch {
	case r.overflow && (report.Stop == sandbox.MemoryLimit || report.Stop == "" && r.status.Signal() == unix.SIGSEGV):
		report.Stop, report.Detail = sandbox.StackOverflow, crash.StackOverflow
	case report.Stop != "":
	case report.Memory > limits.Memory:
		report.Stop = sandbox.MemoryLimit
	case oversized || r.folders.overflowed():
		report.Stop = sandbox.DiskLimit
	case report.CPU > limits.CPU:
		report.Stop = sandbox.CPULimit
	case r.status.Signaled():
		report.Stop, report.Detail = sandbox.Crashed, explain(r.status.Signal())
	default:
		report.Stop = sandbox.Exited
	}
	if report.Stop == sandbox.StackOverflow {
		report.ExitCode = 128 + int(unix.SIGSEGV) // whichever of the two limits it met first
	}
	return report, err
}
