// Package insights turns past runs into recurring mistakes and progress, for one learner or a class.
// It reads no files, so the runs may come from a terminal's history or a server's submissions.
package insights

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// Slow is the kind of mistake of a solution that a comparison finds slower than the best.
const Slow = "slow"

// A Rule says when a mistake is a habit.
type Rule struct {
	Window    int // N: how many of the latest runs count
	Threshold int // T: in how many of them it must occur
	Streak    int // K: after how many without it it is overcome
}

// Cards gives a card for each kind of mistake in the window: failures and then lint rules, in order of key.
// runs lists each run's kinds, oldest first.
func (r Rule) Cards(runs [][]string) []api.Mistake {
	runs = runs[max(len(runs)-r.Window, 0):]
	hits, clean := map[string]int{}, map[string]int{}
	for i, kinds := range runs {
		for _, kind := range distinct(kinds) {
			hits[kind]++
			clean[kind] = len(runs) - 1 - i
		}
	}
	cards := []api.Mistake{}
	for key, count := range hits {
		cards = append(cards, api.Mistake{MistakeKind: kindOf(key), Status: r.status(count, clean[key]), Hits: count, RunsConsidered: len(runs)})
	}
	slices.SortFunc(cards, func(a, b api.Mistake) int {
		return cmp.Or(cmp.Compare(a.Category, b.Category), cmp.Compare(a.Key, b.Key))
	})
	return cards
}

func (r Rule) status(hits, clean int) api.MistakeStatus {
	switch {
	case clean >= r.Streak:
		return api.MistakeArchived
	case hits < r.Threshold:
		return api.MistakeWatch
	case clean == 0:
		return api.MistakeActive
	}
	return api.MistakeFading
}

func distinct(kinds []string) []string { return slices.Compact(slices.Sorted(slices.Values(kinds))) }

var ruleCode = regexp.MustCompile(`^[A-Z]+\d+$`)

func kindOf(key string) api.MistakeKind {
	if ruleCode.MatchString(key) {
		return api.MistakeKind{Key: key, Category: api.CategoryLint}
	}
	return api.MistakeKind{Key: key, Category: api.CategoryFailure}
}
