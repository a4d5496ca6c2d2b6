package problems

// A Group is a set of tests, and of other groups, that are scored together.
type Group struct {
	Name   string
	Parent string // the name of the group that holds it; empty at the top
	// Needs names the groups that must pass before this one runs.
	Needs []string
	Scoring
}

// Scoring says how a group, or the whole problem, turns its parts into a score.
type Scoring struct {
	// Aggregate is one of package score's. Empty is a sum.
	Aggregate string
	// Points is what the whole is worth; nil to take that from its parts.
	Points *float64
	// Script is a scoring script, which wins over Aggregate.
	Script string
	// StopOnFailure skips the remaining parts once one has failed.
	StopOnFailure bool
}
