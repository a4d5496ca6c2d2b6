package insights

import (
	"cmp"
	"slices"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// A Learner is one person's whole history, oldest first.
type Learner struct {
	Person   api.Person
	Attempts []Attempt
	// Runs lists each attempt's kinds of mistake.
	Runs [][]string
}

// OfClass applies the rule to each learner, and adds up the outcomes. Students who are stuck on most tasks come first.
func (r Rule) OfClass(learners []Learner) api.ClassInsights {
	class := api.ClassInsights{Mistakes: []api.ClassMistake{}, Tasks: []api.ClassTask{}, Students: []api.StudentProgress{}}
	tallies, students, active, ways := tallies{}, map[string]int{}, map[string]int{}, map[string][]api.TaskProgress{}
	for _, l := range learners {
		own := r.Of(l.Attempts, l.Runs)
		for key := range tallies.addAll(l.Runs) {
			students[key]++
		}
		row := api.StudentProgress{User: l.Person, TotalRuns: own.TotalRuns, TotalTasks: own.TotalTasks, SolvedTasks: own.SolvedTasks, Active: []string{}}
		for _, card := range own.Cards {
			if card.Status == api.MistakeActive {
				active[card.Key]++
				row.Active = append(row.Active, card.Key)
			}
		}
		for _, t := range own.Tasks {
			ways[t.Key] = append(ways[t.Key], t)
		}
		class.TotalRuns, class.Students = class.TotalRuns+own.TotalRuns, append(class.Students, row)
	}
	for key, t := range tallies {
		class.Mistakes = append(class.Mistakes, api.ClassMistake{MistakeKind: t.kind(key), Students: students[key], Runs: t.runs, Active: active[key]})
	}
	for _, way := range ways {
		class.Tasks = append(class.Tasks, classTask(way))
	}
	slices.SortFunc(class.Mistakes, func(a, b api.ClassMistake) int {
		return cmp.Or(cmp.Compare(a.Category, b.Category), b.Students-a.Students, b.Runs-a.Runs, cmp.Compare(a.Key, b.Key))
	})
	slices.SortFunc(class.Tasks, func(a, b api.ClassTask) int {
		return cmp.Or((b.Tried-b.Solved)-(a.Tried-a.Solved), cmp.Compare(b.MedianAttempts, a.MedianAttempts), cmp.Compare(a.Key, b.Key))
	})
	slices.SortStableFunc(class.Students, func(a, b api.StudentProgress) int {
		return cmp.Or((b.TotalTasks-b.SolvedTasks)-(a.TotalTasks-a.SolvedTasks), cmp.Compare(a.User.Username, b.User.Username))
	})
	return class
}

// addAll counts one learner's runs, and returns the keys that any of them had.
func (all tallies) addAll(runs [][]string) map[string]bool {
	made := map[string]bool{}
	for _, kinds := range runs {
		for _, key := range all.add(kinds) {
			made[key] = true
		}
	}
	return made
}

func classTask(ways []api.TaskProgress) api.ClassTask {
	var attempts, seconds []float64
	for _, t := range ways {
		if t.Solved {
			attempts, seconds = append(attempts, float64(t.Attempts)), append(seconds, *t.SecondsToFirstAC)
		}
	}
	return api.ClassTask{Key: ways[0].Key, Tried: len(ways), Solved: len(attempts), MedianAttempts: median(attempts), MedianSeconds: median(seconds)}
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
