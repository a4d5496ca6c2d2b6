package check

import (
	"context"
	"errors"
	"fmt"
)

// A comparison is a Checker that streams the output and the expected output side by side.
type comparison struct {
	// differ finds the first difference that matters, or gives nil. An error blames the expected output.
	differ func(got, want *scanner) (*difference, error)
	// raw compares line ends and a BOM as the bytes they are.
	raw bool
}

func (c comparison) Check(ctx context.Context, attempt Attempt) (Judgement, error) {
	got, want := newScanner(ctx, attempt.Output, c.raw), newScanner(ctx, attempt.Expected, c.raw)
	defer got.close()
	defer want.close()

	judgement := Judgement{Credit: 1}
	found, err := c.differ(got, want)
	if found != nil {
		judgement = Judgement{Message: found.explain(got, want)}
	}
	if failure := errors.Join(got.err, want.err); failure != nil {
		return Judgement{}, fmt.Errorf("reading the texts to compare: %w", failure)
	}
	if err != nil {
		return Judgement{}, err
	}
	return judgement, nil
}
