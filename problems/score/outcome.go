package score

import (
	"math"
	"slices"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// An outcome is how a test or a group went.
type outcome struct {
	status verdict.Status
	// rejected is a failure in the eyes of the whole around it. Partial credit is none.
	rejected bool
	score    float64
	// share is the fraction of its worth that it earned, which has a meaning even if it is worth nothing.
	share    float64
	passed   int
	timeMS   float64
	memoryKB int64
	// fault explains an SE.
	fault string
}

// settle works out a group's outcome from those of its parts.
func (n *node) settle() outcome {
	whole, counted := tally(n)
	switch {
	case whole.status != "":
		whole.rejected = true
		return whole
	case n.script != nil:
		return n.runScript(whole)
	}
	whole.score = earned(n.Aggregate, n.worth, counted)
	whole.status, whole.rejected = n.statusOf(counted, whole.score)
	whole.share = shareOf(whole.score, n.worth, whole.status)
	return whole
}

// tally adds up what no rule changes, and picks out the parts that count.
// It sets a status only where that overrides every rule: for SE, and where no test has run or one was cancelled.
func tally(n *node) (whole outcome, counted []outcome) {
	ran, cancelled := false, false
	for _, part := range n.parts {
		o := part.outcome
		whole.passed += o.passed
		whole.timeMS, whole.memoryKB = max(whole.timeMS, o.timeMS), max(whole.memoryKB, o.memoryKB)
		if o.status == verdict.SystemError && whole.status == "" {
			whole.status, whole.fault = o.status, o.fault
		}
		ran = ran || o.status != verdict.Skipped
		cancelled = cancelled || o.status == verdict.Cancelled
		// As on Kattis, an average or a minimum is over the parts that ran before the stop.
		if !part.Unscored && (!n.stopped || o.status != verdict.Skipped) {
			counted = append(counted, o)
		}
	}
	switch {
	case whole.status != "":
	case cancelled:
		whole.status = verdict.Cancelled
	case !ran && len(n.parts) > 0:
		whole.status = verdict.Skipped
	}
	return whole, counted
}

func (n *node) statusOf(parts []outcome, score float64) (status verdict.Status, rejected bool) {
	failed := slices.DeleteFunc(slices.Clone(parts), func(part outcome) bool { return !part.rejected })
	excused := n.Accept == problems.AcceptAlways || n.Accept == problems.AcceptIfAny && len(failed) < len(parts)
	if len(failed) > 0 && !excused {
		if !slices.ContainsFunc(failed, func(part outcome) bool { return part.status != verdict.Skipped }) {
			failed = parts // the cause of the skipping may be among the others
		}
		return n.worst(failed), true
	}
	worst, short := n.worst(parts), rounded(score) < rounded(n.maximum())
	switch {
	case short && (score > 0 || worst.Passed()):
		return verdict.Partial, false
	case short, worst == verdict.OK:
		return worst, false // what went wrong says more than PARTIAL with no points would
	}
	return verdict.Accepted, false
}

// worst chooses among the statuses of parts: by the group's precedence, and then the first.
func (n *node) worst(parts []outcome) verdict.Status {
	mildest := []verdict.Status{verdict.Partial, verdict.Skipped, verdict.Accepted, verdict.OK}
	rank := func(status verdict.Status) int {
		if i := slices.Index(n.Precedence, status); i >= 0 {
			return i
		}
		return len(n.Precedence) + 1 + slices.Index(mildest, status)
	}
	if len(parts) == 0 {
		return verdict.Accepted
	}
	status := slices.MinFunc(parts, func(a, b outcome) int { return rank(a.status) - rank(b.status) }).status
	if status == verdict.Skipped {
		return verdict.WrongAnswer // some parts ran, and the rest were held back by a failure elsewhere
	}
	return status
}

func shareOf(score, worth float64, status verdict.Status) float64 {
	switch {
	case worth > 0 && rounded(score) < rounded(worth):
		return max(0, score/worth)
	case worth > 0 || status.Passed():
		return 1
	}
	return 0
}

// rounded drops the dust of binary fractions, so that three thirds of 100 are 100.
func rounded(score float64) float64 {
	if math.Abs(score) >= 1e9 {
		return score
	}
	return math.Round(score*1e6)/1e6 + 0 // adding 0 turns -0 into 0
}
