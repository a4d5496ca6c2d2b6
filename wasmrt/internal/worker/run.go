package worker

import (
	"sync"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/internal/machine"
	"github.com/tryout-judge/tryout/wasmrt/internal/memfs"
	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

// A run is the machine.Host of one program. Apart from obey, it belongs to the program's goroutine.
type run struct {
	*wire.Start
	worker *worker
	job    uint64
	clock  cpuClock

	answers   chan *wire.Answer
	stopped   chan struct{}
	stop      func()
	answerDue bool
	reported  time.Time

	output  output
	input   wire.Answer // live input that the program has not read
	windows [4]window   // a blob has the one at its index modulo their number
}

func newRun(w *worker, job uint64, start *wire.Start) *run {
	r := &run{Start: start, worker: w, job: job, answers: make(chan *wire.Answer, 1), stopped: make(chan struct{}), reported: time.Now()}
	r.stop = sync.OnceFunc(func() { close(r.stopped) })
	r.output.room = start.Limits.Output
	return r
}

func (r *run) obey(order *wire.Order) {
	if order.Stop {
		r.stop()
	} else {
		r.answers <- order.Answer
	}
}

func (r *run) execute() {
	loaded, _ := r.worker.images.Load(r.Entry)
	image := loaded.(*machine.Image)
	instance, err := image.Acquire(r.Limits.Memory)
	if err != nil {
		r.worker.finish(r.job, nil, wire.Result{}, err)
		return
	}
	result, err := r.runOn(instance, image.NewFS(r.Limits.Disk))
	r.worker.finish(r.job, r.output.take(), result, err)
	// The Runner has its result, so clearing up delays nobody.
	complain(instance.Release())
}

func (r *run) runOn(instance *machine.Instance, files *memfs.FS) (wire.Result, error) {
	program := machine.Program{Host: r, Args: r.Args, Env: r.Env, FS: files, Terminal: r.Terminal, StopOnLack: r.StopOnLack}
	if !r.Live {
		program.Stdin = memfs.NewFile(r.Stdin.Size, r.source(wire.StdinBlob, r.Stdin))
	}
	r.provide(files)

	r.clock.start()
	outcome, err := instance.Run(program)
	cpu := r.clock.read()
	collected, complete := r.collect(files)
	r.clock.stop()

	for stream, rest := range outcome.Unwritten {
		r.output.add(stream, rest)
	}
	result := wire.Result{
		Stop: outcome.Stop, ExitCode: outcome.ExitCode, Detail: outcome.Detail, Lacks: outcome.Lacks,
		CPU: cpu, Memory: outcome.Memory, Work: outcome.Work, Files: collected,
	}
	switch {
	case r.isStopped():
		result.Stop = sandbox.Cancelled
	case files.Filled() || !complete:
		result.Stop = sandbox.DiskLimit
	case result.Stop == sandbox.Exited && cpu > r.Limits.CPU:
		result.Stop = sandbox.CPULimit
	}
	return result, err
}

func (r *run) isStopped() bool {
	select {
	case <-r.stopped:
		return true
	default:
		return false
	}
}

func (r *run) CPU() time.Duration { return r.clock.read() }

func (r *run) Check() {
	if r.isStopped() {
		machine.Halt(sandbox.Cancelled)
	}
	if r.clock.read() > r.Limits.CPU {
		machine.Halt(sandbox.CPULimit)
	}
	if quiet := time.Since(r.reported); quiet > wire.Heartbeat || quiet > outputDelay && r.output.size > 0 && r.mayReport() {
		r.report(wire.Report{})
	}
}

func (r *run) Wait(input bool, timeout time.Duration) bool {
	ready := func() bool { return input && (len(r.input.Data) > 0 || r.input.End) }
	if !ready() {
		answer := r.ask(wire.Report{Wait: &wire.Wait{Input: input, Timeout: timeout}})
		if answer == nil {
			machine.Halt(sandbox.Cancelled)
		}
		if input {
			r.input = *answer
		}
	}
	return ready()
}

func (r *run) Read(p []byte) int {
	n := copy(p, r.input.Data)
	r.input.Data = r.input.Data[n:]
	return n
}
