package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/judge"
)

// openProblem loads a problem, prints its warnings, and derives its time limit if it stores none.
func openProblem(ctx context.Context, j *judge.Judge, path string) (*problems.Problem, io.Closer, error) {
	p, closer, err := formats.Open(path)
	if err != nil {
		return nil, nil, err
	}
	warn(p.Warnings...)
	if p, err = j.Calibrate(ctx, p); err != nil {
		return nil, nil, errors.Join(fmt.Errorf("%s: %w", path, err), closer.Close())
	}
	return p, closer, nil
}
