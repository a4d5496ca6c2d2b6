package check

import (
	"context"
	"io"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// An Interactor talks with a student's program and judges the conversation, any number at once.
type Interactor struct {
	program *program
	engine  verdict.Engine
}

// A Conversation is what an interactor ended with.
type Conversation struct {
	Judgement
	// Transcript is the file that a testlib interactor writes for the checker, and nil from any other.
	Transcript *sandbox.Blob
	// CPU is the interactor's own time, for which the student may have had to wait.
	CPU time.Duration
	// Lacks names what the interactor asked WebAssembly for in vain.
	Lacks string
}

// CompileInteractor prepares an interactor. The Builder's cache makes this cheap for one that it has seen.
func CompileInteractor(ctx context.Context, builder *language.Builder, source problems.Program) (*Interactor, error) {
	if err := validateInteractor(source); err != nil {
		return nil, err
	}
	built, err := compileProgram(ctx, builder, "interactor", source)
	if err != nil {
		return nil, err
	}
	return &Interactor{built, built.built.Engines()[0]}, nil
}

// OnHost returns the same interactor on the host's interpreter, or nil if there is none to move it to.
func (i *Interactor) OnHost(ctx context.Context) *Interactor {
	if _, unusable := i.program.built.Host(ctx); unusable != nil {
		return nil
	}
	return &Interactor{i.program, verdict.Native}
}

// Interact runs the interactor, which reads the student's output from from and writes the student's input to to.
// It outlasts wall, the student's own wall-clock limit, so that a deadlock is the student's timeout and not an SE.
func (i *Interactor) Interact(ctx context.Context, attempt Attempt, wall time.Duration, from io.Reader, to io.Writer) (Conversation, error) {
	spec := i.program.protocol.interacting(attempt)
	spec.Live, spec.Stdout, spec.Limits.Wall = from, to, wall
	judgement, result, err := i.program.run(ctx, i.engine, spec)
	return Conversation{judgement, collectedBlob(result, outputFile), result.CPU, result.Lacks}, err
}
