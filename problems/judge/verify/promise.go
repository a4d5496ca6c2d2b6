package verify

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// scoreSlack forgives a score that its author wrote with fewer digits than it has.
const scoreSlack = 1e-6

// wrongStatuses says how cases break a promise about their statuses, or returns "".
func wrongStatuses(promise problems.Promise, cases []verdict.Case) string {
	met := len(promise.Required) == 0
	for _, c := range cases {
		if c.Status == verdict.Skipped || !promise.Covers(c.Name) {
			continue
		}
		if len(promise.Allowed) > 0 && !slices.Contains(promise.Allowed, c.Status) {
			where := ""
			if c.Name != "" {
				where = " on test " + c.Name
			}
			return strings.TrimSuffix(fmt.Sprintf("%s%s: %s", c.Status, where, strings.TrimSpace(c.Message)), ": ")
		}
		met = met || slices.Contains(promise.Required, c.Status)
	}
	if met {
		return ""
	}
	var wanted []string
	for _, status := range promise.Required {
		wanted = append(wanted, string(status))
	}
	where := ""
	if promise.Within != nil {
		where = " in " + strings.Join(promise.Within, ", ")
	}
	return "no test" + where + " gave " + strings.Join(wanted, " or ")
}

// wrongScore says how a verdict breaks a label's promises about scores, or returns "".
func wrongScore(label problems.Label, v verdict.Verdict) string {
	if label.PartialScore && (v.Score <= 0 || v.Score >= v.MaxScore) {
		return fmt.Sprintf("it scored %g of %g, which is not a partial score", v.Score, v.MaxScore)
	}
	scores := map[string]float64{"": v.Score}
	for _, c := range v.Cases {
		scores[c.Name] = c.Score
	}
	for _, group := range v.Groups {
		scores[group.Name] = group.Score
	}
	for _, promise := range label.Also {
		names := promise.Within
		if names == nil {
			names = []string{""}
		}
		for i := 0; i < len(names) && promise.Score != nil; i++ {
			score, scored := scores[names[i]]
			if !scored {
				return names[i] + " is no group or test, so it has no score"
			}
			if fault := outside(score, promise.Score[0], promise.Score[1]); fault != "" {
				return strings.TrimPrefix(names[i]+": ", ": ") + fault
			}
		}
	}
	return ""
}

func outside(score, least, most float64) string {
	switch slack := scoreSlack * max(1, math.Abs(score)); {
	case least-slack <= score && score <= most+slack:
		return ""
	case least == most:
		return fmt.Sprintf("it scored %g, not %g", score, least)
	}
	return fmt.Sprintf("it scored %g, not from %g to %g", score, least, most)
}
