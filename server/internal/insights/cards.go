// Package insights turns past runs into recurring mistakes and progress, for one learner or a class.
// It reads no files, so the runs may come from a terminal's history or a server's submissions.
package insights

import (
	"cmp"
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
	tallies, clean := tallies{}, map[string]int{}
	for i, kinds := range runs {
		for _, key := range tallies.add(kinds) {
			clean[key] = len(runs) - 1 - i
		}
	}
	cards := []api.Mistake{}
	for key, t := range tallies {
		cards = append(cards, api.Mistake{MistakeKind: t.kind(key), Status: r.status(t.runs, clean[key]), Hits: t.runs, RunsConsidered: len(runs)})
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
