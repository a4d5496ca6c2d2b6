package insights

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/sheet"
)

// Headline is the report in one sentence.
func (r Report) Headline() string {
	return fmt.Sprintf("Tasks solved: %d of %d. Runs: %d.", r.SolvedTasks, r.TotalTasks, r.TotalRuns)
}

// TaskTable shows the way to each task's first green run.
func (r Report) TaskTable() sheet.Table {
	table := sheet.Table{Header: []string{"Task", "Solved", "Attempts", "Time to first green", "Runs"}}
	for _, t := range r.Tasks {
		solved, took := "no", ""
		if t.Solved {
			solved, took = "yes", duration(*t.SecondsToFirstAC)
		}
		table.Rows = append(table.Rows, []any{cmp.Or(t.Title, t.Key), solved, t.Attempts, took, t.TotalRuns})
	}
	return table
}

// CardTable shows the mistakes that are not archived.
func (r Report) CardTable() sheet.Table {
	table := sheet.Table{Header: []string{"Mistake", "Status", "Runs with it", "Card"}}
	for _, c := range r.Cards {
		if c.Status != api.MistakeArchived {
			table.Rows = append(table.Rows, []any{c.Key, c.Status, fmt.Sprintf("%d of the last %d", c.Hits, c.RunsConsidered), title(c.MistakeKind)})
		}
	}
	return table
}

// Document is the whole report.
func (r Report) Document() Document {
	return Document{"Progress", r.Headline(), []sheet.Table{
		r.TaskTable(), r.CardTable(), countTable("Verdict", r.Verdicts), countTable("Kind of failure", r.FailureKinds),
	}}
}

// ClassDocument is the report on a class.
func ClassDocument(class api.ClassInsights) Document {
	mistakes := sheet.Table{Header: []string{"Mistake", "Students", "Active for", "Runs", "Card"}}
	for _, m := range class.Mistakes {
		mistakes.Rows = append(mistakes.Rows, []any{m.Key, m.Students, m.Active, m.Runs, title(m.MistakeKind)})
	}
	tasks := sheet.Table{Header: []string{"Task", "Tried by", "Solved by", "Median attempts", "Median time to first green"}}
	for _, t := range class.Tasks {
		row := []any{cmp.Or(t.Title, t.Key), t.Tried, t.Solved, nil, nil}
		if t.Solved > 0 {
			row[3], row[4] = t.MedianAttempts, duration(t.MedianSeconds)
		}
		tasks.Rows = append(tasks.Rows, row)
	}
	students := sheet.Table{Header: []string{"Student", "Tasks tried", "Solved", "Runs", "Active mistakes"}}
	for _, s := range class.Students {
		name := cmp.Or(s.User.Name, s.User.Username, "a guest")
		students.Rows = append(students.Rows, []any{name, s.TotalTasks, s.SolvedTasks, s.TotalRuns, strings.Join(s.Active, ", ")})
	}
	headline := fmt.Sprintf("Students: %d. Runs: %d.", len(class.Students), class.TotalRuns)
	return Document{"Progress of the class", headline, []sheet.Table{mistakes, tasks, students}}
}

func countTable(title string, counts map[string]int) sheet.Table {
	table := sheet.Table{Header: []string{title, "Tests"}}
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		table.Rows = append(table.Rows, []any{key, counts[key]})
	}
	return table
}

// title is that of the card which is most worth reading.
func title(kind api.MistakeKind) string {
	return strings.ReplaceAll(cmp.Or(kind.CauseTitle, kind.Title), "`", "")
}

func duration(seconds float64) string { return (time.Duration(seconds) * time.Second).String() }
