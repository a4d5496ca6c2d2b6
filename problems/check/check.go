// Package check decides whether a program's output answers a test.
// A Checker returns an error only for its own failure; a wrong answer is a Judgement.
package check

import (
	"context"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// A Checker judges outputs, any number at once.
type Checker interface {
	Check(ctx context.Context, attempt Attempt) (Judgement, error)
}

// An Attempt is one output with the test that it answers.
type Attempt struct {
	Input, Output, Expected *sandbox.Blob
	// Flags go to a program that speaks Kattis's protocol.
	Flags []string
}

// A Judgement is a checker's opinion of an Attempt.
type Judgement struct {
	// Credit is the share of the test that was earned, from 0 to 1.
	Credit float64
	// Points is an absolute score, which takes the place of Credit's share. Few checkers give one.
	Points *float64
	// Message says where the output first differs, or is the checker's feedback.
	Message string
	// JudgeMessage is for the problem's authors alone. It has the checker's debug prints, even beside an error.
	JudgeMessage string
}

// Status is AC, PARTIAL or WA. Points without credit are PARTIAL, since only scoring knows if they are the most.
func (j Judgement) Status() verdict.Status {
	switch {
	case j.Credit >= 1:
		return verdict.Accepted
	case j.Credit > 0, j.Points != nil && *j.Points > 0:
		return verdict.Partial
	}
	return verdict.WrongAnswer
}
