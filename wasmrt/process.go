package wasmrt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/singleflight"

	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

// Reasons for which a worker is killed.
var (
	errStalled = errors.New("it stopped answering")
	errRetired = errors.New("its one run is over")
)

// A lostError says that a worker ended during a job.
type lostError struct{ cause error }

func (e *lostError) Error() string { return "the WebAssembly worker ended: " + e.cause.Error() }
func (e *lostError) Unwrap() error { return e.cause }

// A process is one worker.
type process struct {
	runner *Runner
	cmd    *exec.Cmd
	orders *wire.Sender[wire.Order]
	alive  context.Context // its cause says why the worker ended
	kill   context.CancelCauseFunc

	lastJob atomic.Uint64
	jobs    sync.Map // id to *job
	loaded  sync.Map // guest name to its entry in the cache
	loading singleflight.Group
}

// command is this program as a child, with env as its whole environment besides the cache's place.
func (r *Runner) command(ctx context.Context, env ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, r.executable, r.options.WorkerArgs...)
	cmd.Args[0] = os.Args[0]
	cmd.Env = append(env, wire.CacheVariable+"="+r.options.CacheDir)
	return cmd
}

// startWorker is called with r.mu held.
func (r *Runner) startWorker() (*process, error) {
	if r.open.Err() != nil {
		return nil, errClosed
	}
	if err := os.MkdirAll(r.options.CacheDir, 0o700); err != nil {
		return nil, fmt.Errorf("no folder for compiled interpreters: %w", err)
	}
	p := &process{runner: r}
	p.alive, p.kill = context.WithCancelCause(r.open)
	p.cmd = r.command(p.alive)
	p.cmd.Dir = r.options.CacheDir
	started := make(chan error)
	r.children.Go(func() { p.live(started) })
	if err := <-started; err != nil {
		p.kill(err)
		return nil, fmt.Errorf("starting the WebAssembly worker: %w", err)
	}
	return p, nil
}

// live starts the worker and stays until it is gone.
func (p *process) live(started chan<- error) {
	// A confined process dies with the thread that started it, so no other goroutine may get to end this one.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	var stderr head
	p.cmd.Stderr = &stderr
	stdin, inErr := p.cmd.StdinPipe()
	stdout, outErr := p.cmd.StdoutPipe()
	p.orders = wire.NewSender[wire.Order](stdin)
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = p.cmd.Start()
	}
	if started <- err; err != nil {
		return
	}

	broken := make(chan error) // reading here would wake this thread for every report
	go func() { broken <- wire.Receive(stdout, p.dispatch) }()
	if err := <-broken; !errors.Is(err, io.EOF) {
		p.kill(err)
	}
	_ = p.cmd.Wait() // its state says as much
	p.kill(fmt.Errorf("%s: %s", p.cmd.ProcessState, stderr))
	if cause := context.Cause(p.alive); p.runner.open.Err() == nil && !errors.Is(cause, errRetired) {
		p.runner.options.Log.Warn("the WebAssembly worker ended, and its runs start again", "cause", cause)
	}
}

// dispatch never blocks, so no job holds up another.
func (p *process) dispatch(report *wire.Report) error {
	if j, open := p.jobs.Load(report.Job); open {
		select {
		case j.(*job).reports <- report:
		default:
			return errors.New("it sent reports out of turn")
		}
	}
	return nil
}

// A job is one exchange with a worker.
type job struct {
	process *process
	id      uint64
	reports chan *wire.Report
}

func (p *process) openJob() *job {
	const unanswered = 2 // one report, and then the last
	j := &job{process: p, id: p.lastJob.Add(1), reports: make(chan *wire.Report, unanswered)}
	p.jobs.Store(j.id, j)
	return j
}

func (j *job) close() { j.process.jobs.Delete(j.id) }

func (j *job) send(order wire.Order) {
	order.Job = j.id
	j.process.orders.Send(&order)
}

func (j *job) receive() (*wire.Report, error) {
	select {
	case report := <-j.reports:
		return report, nil
	case <-j.process.alive.Done():
		if j.process.runner.open.Err() != nil {
			return nil, errClosed
		}
		return nil, &lostError{context.Cause(j.process.alive)}
	}
}

// head keeps the start of what a child says, which is where Go explains a crash.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const kept = 4 << 10
	*h = append(*h, p[:min(len(p), kept-len(*h))]...)
	return len(p), nil
}
