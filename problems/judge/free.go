package judge

import (
	"context"
	"io"

	"github.com/tryout-judge/tryout/problems/judge/recording"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/pylib"
	"github.com/tryout-judge/tryout/sandbox/replay"
)

// TapeBytes is how much live input a program can have read and still start again. Only a pipe brings more.
const TapeBytes = 16 << 20

// runFree runs a program once, with nothing to compare its output with.
func (j *Judge) runFree(ctx context.Context, job Job) verdict.Verdict {
	var v verdict.Verdict
	err := onCore(ctx, job.Cores, func(idle idleFunc) error {
		job.Observer.Compiling()
		program, err := j.builder.Build(ctx, language.Source{Language: job.Language, Files: job.Files, Entry: job.Entry})
		if err != nil {
			return err
		}
		job.Observer.Running(1)
		free := newFreeRun(j.settings, job, program, idle)
		c, err := free.execute(ctx)
		v = soleVerdict(c, program, job.traceIn(free.Files))
		return err
	})
	if err != nil {
		return unjudged(ctx, err)
	}
	job.Observer.Case(v.Cases[0])
	return v
}

// soleVerdict is the Verdict of a job that has one case and no score. The trace may be nil.
func soleVerdict(c verdict.Case, program *language.Program, trace *verdict.Trace) verdict.Verdict {
	v := verdict.Verdict{
		Status: c.Status, Total: 1, TimeMS: c.TimeMS, MemoryKB: c.MemoryKB, Message: c.Message,
		CompileOutput: program.CompileOutput, Groups: []verdict.Group{}, Cases: []verdict.Case{c}, Trace: trace,
	}
	if c.Status.Passed() {
		v.Passed = 1
	}
	return v
}

// A freeRun is a program that may have to start again on another engine without its user noticing.
type freeRun struct {
	run
	program         *language.Program
	spec            sandbox.Spec
	typed           *replay.Tape
	shown, shownErr replay.Screen
}

func newFreeRun(settings Settings, job Job, program *language.Program, idle idleFunc) *freeRun {
	f := &freeRun{program: program}
	f.limits = settings.limits(job.Limits, settings.Run)
	if job.Trace != nil {
		f.program, f.limits = program.Traced(), withTracingTime(f.limits)
	}
	if job.Live != nil {
		f.limits.Wall += settings.InputWait
		f.typed = replay.NewTape(job.Live, TapeBytes)
	}
	f.shown.To = observed(&f.stdout, Stdout, job.Observer)
	f.shownErr.To = observed(&f.stderr, Stderr, job.Observer)
	f.spec = sandbox.Spec{
		Stdin: job.Stdin, Stdout: &f.shown, Stderr: &f.shownErr, Terminal: job.Terminal,
		Idle: idle, Collect: append(imagePatterns(), pylib.DrawingFile, pylib.TraceFile),
	}
	return f
}

func (f *freeRun) execute(ctx context.Context) (verdict.Case, error) {
	if err := f.start(ctx, f.program.Engines()[0], true); err != nil {
		return verdict.Case{}, err
	}
	var noHost error
	lacks := f.Lacks
	if f.engine == verdict.Wasm && (f.Stop == sandbox.Lacking || f.Stop == sandbox.StackOverflow) && f.canRestart() {
		var err error
		if _, noHost = f.program.Host(ctx); noHost == nil {
			err = f.start(ctx, verdict.Native, false)
		} else if f.Stop == sandbox.Lacking {
			// The program may cope without, and otherwise its own traceback is the best explanation.
			err = f.start(ctx, verdict.Wasm, false)
		}
		if err != nil {
			return verdict.Case{}, err
		}
	} else if f.Stop == sandbox.Lacking {
		noHost = replay.ErrForgotten
	}
	c := f.report(f.program.Language)
	found, leftOut := images(f.Files, f.program.Files())
	c.Name, c.Images, c.Drawing = "1", found, recording.Drawing(f.Files)
	if leftOut && c.Message == "" {
		c.Message = imagesLeftOut
	}
	if c.Status == verdict.RuntimeError && lacks != "" && noHost != nil {
		c.Message = lackMessage(lacks, noHost)
	}
	return c, nil
}

func (f *freeRun) start(ctx context.Context, engine verdict.Engine, stopOnLack bool) (err error) {
	spec := f.spec
	spec.StopOnLack, spec.Limits = stopOnLack, f.limits
	if f.typed != nil {
		spec.Live = f.typed.Play()
	}
	f.shown.Restart()
	f.shownErr.Restart()
	f.spec.Idle(false)
	f.engine = engine
	f.Result, err = f.program.Run(ctx, engine, spec)
	if room := f.limits.CPU * starvedRatio; err == nil && starved(f.Stop, f.CPU, f.limits) && room > f.limits.Wall && f.canRestart() {
		f.limits.Wall = room
		return f.start(ctx, engine, stopOnLack)
	}
	return err
}

func (f *freeRun) canRestart() bool {
	return f.typed == nil || f.typed.Whole()
}

// observed returns a writer to kept that also tells the observer.
func observed(kept io.Writer, stream Stream, observer Observer) io.Writer {
	if observer.Output == nil {
		return kept
	}
	return io.MultiWriter(kept, writerFunc(func(data []byte) { observer.Output(stream, data) }))
}

type writerFunc func(data []byte)

func (w writerFunc) Write(data []byte) (int, error) {
	w(data)
	return len(data), nil
}
