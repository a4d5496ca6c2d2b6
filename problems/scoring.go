package problems

import "github.com/tryout-judge/tryout/problems/verdict"

// A Group is a set of tests, and of other groups, that are scored together.
type Group struct {
	Name   string
	Parent string // the name of the group that holds it; empty at the top
	// Needs names the groups whose every test must pass before this one runs.
	Needs []string
	// Unscored groups run and are reported, but change neither the score nor the status of what holds them.
	Unscored bool
	Scoring
}

// Scoring says how a group, or the whole problem, turns its parts into a score and a status.
type Scoring struct {
	// Aggregate is one of package score's. Empty is a sum.
	Aggregate string
	// Points is what the whole is worth; nil to take that from its parts.
	// Parts without points share what the others leave of it; if all have points, they are scaled to fit.
	Points *float64
	// Best is the maximum to report where checkers give absolute scores. Unlike Points, it scales nothing.
	Best *float64
	// RejectPoints is what a failed test earns, for the tests that lie directly in the whole.
	RejectPoints float64
	// Script is a scoring script, which wins over Aggregate, Accept and Precedence.
	Script string

	// StopOnFailure skips the remaining parts once one has failed. Partial credit is not a failure.
	StopOnFailure bool
	Accept        Accept
	// Precedence lists failures from the worst, to choose the status of the whole. Empty takes the first failure.
	Precedence []verdict.Status
}

// Accept says how many parts must not fail for the whole not to.
type Accept string

// The rules of acceptance. A whole that is accepted below its maximum is PARTIAL.
const (
	AcceptIfAll  Accept = ""
	AcceptIfAny  Accept = "any"
	AcceptAlways Accept = "always"
)
