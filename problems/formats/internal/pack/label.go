package pack

import (
	"slices"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// Failing makes the label of a solution that gets one of the statuses on some test, and passes the others.
func Failing(name string, statuses ...verdict.Status) problems.Label {
	return problems.Label{Name: name, Allowed: slices.Concat([]verdict.Status{verdict.Accepted}, statuses), Required: statuses}
}

// Tolerating widens what a label allows.
func Tolerating(label problems.Label, statuses ...verdict.Status) problems.Label {
	label.Allowed = slices.Concat(label.Allowed, statuses)
	return label
}

// Wrong lists the statuses of a run that ended well with an output that is not right.
func Wrong() []verdict.Status { return []verdict.Status{verdict.WrongAnswer, verdict.Partial} }

// Crashes lists the statuses that judges with fewer of them call a run-time error.
func Crashes() []verdict.Status {
	return []verdict.Status{verdict.RuntimeError, verdict.MemoryLimitExceeded, verdict.OutputLimitExceeded, verdict.SandboxViolation}
}

// Failures lists every way in which a program that compiles can fail a test.
func Failures() []verdict.Status {
	return slices.Concat(Wrong(), []verdict.Status{verdict.TimeLimitExceeded}, Crashes())
}

// PartialScore makes the label of a solution that earns some of the points.
func PartialScore(name string) problems.Label {
	label := Tolerating(Failing(name), Failures()...)
	label.PartialScore = true
	return label
}
