package check

import (
	"context"
	"io"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
)

// An Interactor talks with a student's program and judges the conversation, any number at once.
type Interactor struct {
	program *program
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
	return &Interactor{built}, nil
}

// Interact runs the interactor, which reads the student's output from from and writes the student's input to to.
// It outlasts wall, the student's own wall-clock limit, so that a deadlock is the student's timeout and not an SE.
// The transcript is the file that a testlib interactor writes for the checker, and nil from any other.
func (i *Interactor) Interact(
	ctx context.Context, attempt Attempt, wall time.Duration, from io.Reader, to io.Writer,
) (judgement Judgement, transcript *sandbox.Blob, err error) {
	spec := i.program.protocol.interacting(attempt)
	spec.Live, spec.Stdout, spec.Limits.Wall = from, to, wall
	judgement, result, err := i.program.run(ctx, i.program.built.Engines()[0], spec)
	return judgement, collectedBlob(result, outputFile), err
}
