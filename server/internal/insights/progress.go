package insights

import (
	"maps"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// An Attempt is one run of a task's tests. It is green if a solution passed them all.
type Attempt struct {
	Task  string
	At    time.Time
	Green bool
}

// Of sums up one learner. runs lists the kinds of mistake of at least their latest runs. Both lists are oldest first.
func (r Rule) Of(attempts []Attempt, runs [][]string) api.Insights {
	sum := api.Insights{TotalRuns: len(runs), Tasks: tasks(attempts), Cards: r.Cards(runs)}
	sum.TotalTasks = len(sum.Tasks)
	for _, t := range sum.Tasks {
		if t.Solved {
			sum.SolvedTasks++
		}
	}
	return sum
}

func tasks(attempts []Attempt) []api.TaskProgress {
	byKey, started := map[string]api.TaskProgress{}, map[string]time.Time{}
	for _, a := range attempts {
		t := byKey[a.Task]
		if t.TotalRuns++; t.TotalRuns == 1 {
			t.Key, started[a.Task] = a.Task, a.At
		}
		if !t.Solved {
			t.Attempts++
			if t.Solved = a.Green; t.Solved {
				t.SecondsToFirstAC = new(a.At.Sub(started[a.Task]).Seconds())
			}
		}
		byKey[a.Task] = t
	}
	tasks := []api.TaskProgress{}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		tasks = append(tasks, byKey[key])
	}
	return tasks
}

// A Report is all that a terminal's history shows. Its counts are of tests.
type Report struct {
	api.Insights
	Verdicts     map[string]int `json:"verdicts"`
	FailureKinds map[string]int `json:"failure_kinds"`
}
