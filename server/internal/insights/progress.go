package insights

import (
	"maps"
	"slices"
	"time"
)

// An Attempt is one run of a task's tests. It is green if a solution passed them all.
type Attempt struct {
	Task  string
	At    time.Time
	Green bool
}

// A Task is the way to one task's first green run.
type Task struct {
	Key string `json:"task_key"`
	// Attempts counts the runs up to and including the first green one, or all if there is none.
	Attempts         int      `json:"attempts"`
	Solved           bool     `json:"solved"`
	TotalRuns        int      `json:"total_runs"`
	SecondsToFirstAC *float64 `json:"seconds_to_first_ac"`
}

// Tasks sums up attempts, which are given oldest first, for each task in order of key.
func Tasks(attempts []Attempt) []Task {
	byKey, started := map[string]Task{}, map[string]time.Time{}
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
	tasks := []Task{}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		tasks = append(tasks, byKey[key])
	}
	return tasks
}

// A Report is all that a history shows.
type Report struct {
	TotalRuns    int            `json:"total_runs"`
	TotalTasks   int            `json:"total_tasks"`
	SolvedTasks  int            `json:"solved_tasks"`
	Tasks        []Task         `json:"tasks"`
	Cards        []Card         `json:"cards"`
	Verdicts     map[string]int `json:"verdicts"`
	FailureKinds map[string]int `json:"failure_kinds"`
}

// SetTasks fills in the tasks and their totals.
func (r *Report) SetTasks(attempts []Attempt) {
	r.Tasks = Tasks(attempts)
	r.TotalTasks, r.SolvedTasks = len(r.Tasks), 0
	for _, t := range r.Tasks {
		if t.Solved {
			r.SolvedTasks++
		}
	}
}
