package insights

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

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
			solved, took = "yes", (time.Duration(*t.SecondsToFirstAC) * time.Second).String()
		}
		table.Rows = append(table.Rows, []any{t.Key, solved, t.Attempts, took, t.TotalRuns})
	}
	return table
}

// CardTable shows the mistakes that are not archived.
func (r Report) CardTable() sheet.Table {
	table := sheet.Table{Header: []string{"Mistake", "Status", "Runs with it"}}
	for _, c := range r.Cards {
		if c.Status != Archived {
			table.Rows = append(table.Rows, []any{c.Key, c.Status, fmt.Sprintf("%d of the last %d", c.Hits, c.RunsConsidered)})
		}
	}
	return table
}

func countTable(title string, counts map[string]int) sheet.Table {
	table := sheet.Table{Header: []string{title, "Tests"}}
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		table.Rows = append(table.Rows, []any{key, counts[key]})
	}
	return table
}

// Markdown is the report as a document. It holds no code.
func (r Report) Markdown() []byte {
	var page bytes.Buffer
	fmt.Fprintf(&page, "# Progress\n\n%s\n", r.Headline())
	for _, table := range []sheet.Table{r.TaskTable(), r.CardTable(), countTable("Verdict", r.Verdicts), countTable("Kind of failure", r.FailureKinds)} {
		if len(table.Rows) > 0 {
			page.WriteString("\n")
			_ = table.Write(&page, "markdown") // a Buffer takes all
		}
	}
	return page.Bytes()
}

const pageHead = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Progress</title>
<style>
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; margin: 2rem 0; }
th, td { padding: .3rem 1.5rem .3rem 0; border-bottom: 1px solid #8886; text-align: left; }
</style>
`

// HTML is the same document as a page that needs no other file.
func (r Report) HTML() []byte {
	page := bytes.NewBufferString(pageHead)
	_ = goldmark.New(goldmark.WithExtensions(extension.Table)).Convert(r.Markdown(), page) // a Buffer takes all
	return page.Bytes()
}
