package kattis

import (
	"cmp"
	"math"
	"strconv"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/score"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// legacyScoring does what Kattis's default grader does with a group's flags.
func (r *reader) legacyScoring(file pack.Node, s settings) problems.Scoring {
	scoring, worst := problems.Scoring{StopOnFailure: s.OnReject != "continue"}, true
	if s.OnReject != "" && s.OnReject != "break" && s.OnReject != "continue" {
		file.Failf("has on_reject: %s, where break or continue belongs", s.OnReject)
	}
	for _, flag := range s.GraderFlags {
		switch flag {
		case score.Sum, score.Avg, score.Min, score.Max:
			scoring.Aggregate = flag
		case "worst_error", "no_errors", "first_error":
			worst = flag != "first_error"
		case "always_accept":
			scoring.Accept = problems.AcceptAlways
		case "accept_if_any_accepted":
			scoring.Accept = cmp.Or(scoring.Accept, problems.AcceptIfAny)
		case "ignore_sample":
		default:
			file.Refuse("the grader flag %q", flag)
		}
	}
	// A group that stops has only one failure to choose from.
	if worst && !scoring.StopOnFailure {
		scoring.Precedence = []verdict.Status{
			verdict.RuntimeError, verdict.MemoryLimitExceeded, verdict.TimeLimitExceeded, verdict.OutputLimitExceeded, verdict.WrongAnswer,
		}
	}
	if !r.is("scoring") {
		scoring.Aggregate = ""
		return scoring
	}
	scoring.RejectPoints = *cmp.Or(s.RejectScore, new(0.0))
	// Only where the validator gives the scores does the range tell more than the tests' points do.
	if r.is("score") && len(s.Range) == 2 {
		if best, err := strconv.ParseFloat(s.Range[1], 64); err == nil && !math.IsInf(best, 0) {
			scoring.Best = &best
		}
	}
	return scoring
}

// scoring sets up secret, or a group within it, as 2025-09 describes.
func (r *reader) scoring(file pack.Node, s settings, group *problems.Group, holdsGroups bool) {
	maxScore, aggregation := cmp.Or(s.MaxScore, "unbounded"), cmp.Or(s.Aggregation, "pass-fail")
	if group.Parent == "" {
		maxScore, aggregation = cmp.Or(s.MaxScore, "100"), cmp.Or(s.Aggregation, score.Sum)
	}
	switch aggregation {
	case "pass-fail":
		group.Aggregate = score.All
	case score.Min:
		group.Aggregate = score.Min
	case score.Sum:
		group.Accept = problems.AcceptIfAny // the result is a score, so some points make it PARTIAL
	default:
		file.Failf("has score_aggregation: %s, where pass-fail, sum or min belongs", aggregation)
	}
	// Points on a whole would scale its groups' own.
	if !holdsGroups || group.Aggregate == score.All {
		points, err := strconv.ParseFloat(maxScore, 64)
		if err != nil {
			file.Refuse("a score with no maximum (max_score: %s)", maxScore)
		}
		group.Points = &points
	}
	hasSamples := r.p.Groups[0].Name == "sample"
	for _, need := range s.RequirePass {
		if need != "sample" || hasSamples {
			group.Needs = append(group.Needs, need)
		}
	}
}
