// Package judge is the one pipeline: compile, run, check, score. It alone turns a runner's facts into a status.
// The terminal, the web API and everything else that runs code call it.
package judge

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// A Judge runs any number of jobs at once.
type Judge struct {
	builder  *language.Builder
	settings Settings
	cores    Cores
}

// New returns a Judge that compiles and runs through builder.
func New(builder *language.Builder, settings Settings) *Judge {
	return &Judge{builder: builder, settings: settings, cores: make(semaphore, settings.Threads)}
}

// Builder returns what the Judge compiles with, which knows the languages.
func (j *Judge) Builder() *language.Builder {
	return j.builder
}

// Settings returns the limits in force.
func (j *Judge) Settings() Settings {
	return j.settings
}

// A Job is one program, or one answer, to run or to judge.
type Job struct {
	Language string
	Files    []sandbox.File // one with no name gets the language's default
	Entry    string         // the file to start from; empty for the language's rule
	Answer   *sandbox.Blob  // in place of a program, for a submit_answer problem

	// Problem is nil for a free run.
	Problem *problems.Problem
	// VisibleOnly leaves out the problem's hidden tests.
	VisibleOnly bool
	// CPUBudget, when set, bounds the CPU time of all the tests and their checks together.
	CPUBudget time.Duration
	// Timing, when set, measures the tests instead of checking them.
	Timing *Timing
	// Command changes how the program is compiled and started for its tests.
	Command Command
	// Trace, when set, records the free run, or one visible test, step by step.
	Trace *Tracing

	// Stdin is the prepared input of a free run. Live, when set, replaces it, and the caller ends it after Run.
	Stdin *sandbox.Blob
	Live  io.Reader
	// Terminal says that a person watches a free run, so that its lines and prompts appear as they are printed.
	Terminal bool

	// Limits is the caller's wish for a free run, or for what the problem leaves unset.
	Limits problems.Limits
	// Cores is nil to share the Judge's own, first come first served.
	Cores    Cores
	Observer Observer
}

// An Observer hears of a job's progress. Any field may be nil.
type Observer struct {
	Compiling func()
	Running   func(total int)
	// Output is called for a free run only, and may block. It must not keep data.
	Output func(stream Stream, data []byte)
	// Case is called in the order of the Verdict's cases.
	Case func(verdict.Case)
	// Checking is given each whole output that is about to be checked, from any goroutine. It must not keep the Blob.
	Checking func(test problems.Test, output *sandbox.Blob)
}

// Stream names one of a program's outputs.
type Stream string

// The two streams.
const (
	Stdout Stream = "stdout"
	Stderr Stream = "stderr"
)

func (o *Observer) fillGaps() {
	if o.Compiling == nil {
		o.Compiling = func() {}
	}
	if o.Running == nil {
		o.Running = func(int) {}
	}
	if o.Checking == nil {
		o.Checking = func(problems.Test, *sandbox.Blob) {}
	}
	if o.Case == nil {
		o.Case = func(verdict.Case) {}
	}
}

// Run always gives a Verdict: CANCELLED if ctx ends first, and SE for a failure of ours or a job that Check refuses.
// It holds everything; what goes to a student passes through ForStudent first.
func (j *Judge) Run(ctx context.Context, job Job) verdict.Verdict {
	job.Observer.fillGaps()
	if job.Cores == nil {
		job.Cores = j.cores
	}
	if err := j.Check(job); err != nil {
		return unjudged(ctx, err)
	}
	if job.Problem == nil {
		return j.runFree(ctx, job)
	}
	if job.Trace != nil {
		return j.traceTest(ctx, job)
	}
	return j.grade(ctx, job)
}

// unjudged is the Verdict of a job that err stopped before its first case.
func unjudged(ctx context.Context, err error) verdict.Verdict {
	if ctx.Err() != nil {
		return verdict.Unjudged(verdict.Cancelled, "")
	}
	// Only a bare CompileError is the student's: a checker's comes wrapped.
	if refused, ok := errors.AsType[*language.CompileError](err); ok && errors.Unwrap(err) == nil {
		v := verdict.Unjudged(verdict.CompileError, "")
		v.CompileOutput = refused.Output
		return v
	}
	return verdict.Unjudged(verdict.SystemError, err.Error())
}
