// Package insights turns a learner's past runs into recurring mistakes and progress. It reads no files,
// so the runs may come from anywhere.
package insights

import (
	"maps"
	"slices"
)

// A Rule says when a mistake is a habit.
type Rule struct {
	Window    int // N: how many of the latest runs count
	Threshold int // T: in how many of them it must occur
	Streak    int // K: after how many without it it is overcome
}

// Status is where a mistake stands.
type Status string

// The statuses of a card.
const (
	Watch    Status = "watch"
	Active   Status = "active"
	Fading   Status = "fading"
	Archived Status = "archived"
)

// A Card is one kind of mistake.
type Card struct {
	Key            string `json:"key"`
	Status         Status `json:"status"`
	Hits           int    `json:"hits"`
	RunsConsidered int    `json:"runs_considered"`
}

// Cards gives a card for each kind of mistake in the window, in order of key. runs lists each run's kinds, oldest first.
func (r Rule) Cards(runs [][]string) []Card {
	runs = runs[max(len(runs)-r.Window, 0):]
	hits, clean := map[string]int{}, map[string]int{}
	for i, kinds := range runs {
		for _, kind := range slices.Compact(slices.Sorted(slices.Values(kinds))) {
			hits[kind]++
			clean[kind] = len(runs) - 1 - i
		}
	}
	cards := []Card{}
	for _, kind := range slices.Sorted(maps.Keys(hits)) {
		cards = append(cards, Card{kind, r.status(hits[kind], clean[kind]), hits[kind], len(runs)})
	}
	return cards
}

func (r Rule) status(hits, clean int) Status {
	switch {
	case clean >= r.Streak:
		return Archived
	case hits < r.Threshold:
		return Watch
	case clean == 0:
		return Active
	}
	return Fading
}
