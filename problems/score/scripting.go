package score

import (
	"fmt"
	"strconv"

	"github.com/tryout-judge/tryout/problems/score/script"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// The variables that a script leaves its results in.
const (
	totalScore  = "total_score"
	finalStatus = "final_status"
	finalTime   = "final_time"
	finalMemory = "final_memory"
)

func (n *node) runScript(whole outcome) outcome {
	variables := n.scriptInputs()
	if err := n.script.Run(variables); err != nil {
		whole.status, whole.rejected = verdict.SystemError, true
		whole.fault = fmt.Sprintf("%s: scoring script: %v", n, err)
		return whole
	}
	whole.score, whole.status = variables[totalScore], statusFromScript(variables[finalStatus])
	whole.rejected, whole.share = whole.status != verdict.Accepted, shareOf(whole.score, n.worth, whole.status)
	if n.script.Sets(finalTime) {
		whole.timeMS = variables[finalTime]
	}
	if n.script.Sets(finalMemory) {
		whole.memoryKB = int64(min(max(0, variables[finalMemory]), maxPoints))
	}
	return whole
}

// scriptInputs describes the node's parts. Where it holds groups, the tests beside them are together number 0.
func (n *node) scriptInputs() script.Variables {
	variables := script.Variables{totalScore: 0, finalStatus: script.WA, finalTime: 0, finalMemory: 0}
	describe := func(number int, o outcome, score float64) {
		suffix := strconv.Itoa(number)
		variables["status"+suffix] = statusForScript(o.status)
		variables["score"+suffix], variables["earned"+suffix] = score, o.score
		variables["time"+suffix], variables["memory"+suffix] = o.timeMS, float64(o.memoryKB)
	}
	loose := &node{test: -1}
	loose.Precedence = n.Precedence
	for _, part := range n.parts {
		if part.isTest() {
			loose.parts = append(loose.parts, part)
		} else {
			describe(part.number, part.outcome, part.outcome.score)
		}
	}
	switch len(loose.parts) {
	case len(n.parts):
		for _, test := range n.parts {
			describe(test.number, test.outcome, test.worth) // NoldOJ gives a test's points whether or not it passed
		}
	case 0:
	default:
		together := loose.settle()
		describe(0, together, together.score)
	}
	return variables
}

func statusForScript(status verdict.Status) float64 {
	switch status {
	case verdict.Accepted, verdict.OK:
		return script.AC
	case verdict.TimeLimitExceeded:
		return script.TLE
	case verdict.MemoryLimitExceeded:
		return script.MLE
	case verdict.Skipped:
		return 0
	default:
		return script.WA
	}
}

func statusFromScript(value float64) verdict.Status {
	switch value {
	case script.AC:
		return verdict.Accepted
	case script.TLE:
		return verdict.TimeLimitExceeded
	case script.MLE:
		return verdict.MemoryLimitExceeded
	}
	return verdict.WrongAnswer
}

// scriptWarnings points out what the language allows but an author can hardly mean.
func (n *node) scriptWarnings() (warnings []string) {
	if n.script == nil {
		return nil
	}
	given := n.scriptInputs()
	for _, name := range n.script.Inputs() {
		if _, ok := given[name]; !ok {
			warnings = append(warnings, fmt.Sprintf(
				"%s: the scoring script reads @%s, which is always 0 here (tests and groups are numbered across the whole problem)", n, name))
		}
	}
	if !n.script.Sets(totalScore) {
		warnings = append(warnings, fmt.Sprintf("%s: the scoring script never sets @%s, so the score is always 0", n, totalScore))
	}
	if !n.script.Sets(finalStatus) {
		warnings = append(warnings, fmt.Sprintf("%s: the scoring script never sets @%s, so the status is always WA", n, finalStatus))
	}
	return warnings
}
