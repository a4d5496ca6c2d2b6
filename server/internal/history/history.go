// Package history is a project's record of every test's result, in SQLite. It holds no code and no output.
package history

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/local"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const fileName = "history.db"

//go:embed migrations/*.sql
var schema embed.FS

// A Run is one command. Its Mode is stepik-grader's: 1 a file, 2 a folder, 3 and 4 comparisons.
type Run struct {
	Mode     int
	Cases    []Case
	Findings []Finding
}

// A Finding is a line of a solution that breaks a lint rule.
type Finding struct {
	Task, Solution, Code string
	Line                 int
}

// A Case is one test's result, or in a comparison one solution's.
type Case struct {
	Task, Solution, Name string
	Status               string
	TimeMS               float64
	// Failure is the kind of mistake, if there was one.
	Failure string
}

// TaskOf names a solution's task: its folder from the working folder, or the folder's own name if it lies elsewhere.
func TaskOf(solution string) string {
	dir, _ := filepath.Abs(filepath.Dir(solution))
	here, _ := os.Getwd()
	if name, err := filepath.Rel(here, dir); err == nil && name != "." && filepath.IsLocal(name) {
		return filepath.ToSlash(name)
	}
	return filepath.Base(dir)
}

// Add notes a solution's verdict for a task, unless it says nothing of the solution.
// kinds has each case's kind of mistake, or the verdict's if it has no cases.
func (r *Run) Add(task, solution string, v verdict.Verdict, kinds []string, findings []api.LintFinding) {
	if v.Status == verdict.Cancelled || v.Status == verdict.SystemError {
		return
	}
	cases := v.Cases
	if len(cases) == 0 {
		cases = []verdict.Case{{Status: v.Status}}
	}
	for i, c := range cases {
		r.Cases = append(r.Cases, Case{task, solution, c.Name, string(c.Status), c.TimeMS, kinds[i]})
	}
	for _, f := range findings {
		r.Findings = append(r.Findings, Finding{task, solution, f.Code, f.Line})
	}
}

// A History is an open record.
type History struct {
	db      *store.DB
	project string
}

// Exists reports whether a project has a history, ours or stepik-grader's.
func Exists(project string) bool {
	_, ours := os.Stat(filepath.Join(project, local.Folder, fileName))
	_, theirs := os.Stat(filepath.Join(project, graderFile))
	return ours == nil || theirs == nil
}

// Open opens or starts a project's history. A damaged one is refused and left as it is.
func Open(project string) (*History, error) {
	path, err := local.Prepare(project, fileName)
	if err != nil {
		return nil, err
	}
	db, err := store.OpenWith(path, schema)
	if err != nil {
		return nil, fmt.Errorf("%w; to start afresh, move the file away", err)
	}
	return &History{db, project}, nil
}

// Close ends the use of the history.
func (h *History) Close() error { return h.db.Close() }

// Record adds a run that has just ended.
func (h *History) Record(run Run) error {
	return h.db.Write(func(tx *store.Tx) error { return insert(tx, time.Now(), run) })
}

func insert(tx *store.Tx, at time.Time, run Run) error {
	id, err := store.Value[int64](tx, "INSERT INTO runs (at, mode) VALUES (?, ?) RETURNING id", at.UnixMilli(), run.Mode)
	for i := 0; i < len(run.Cases) && err == nil; i++ {
		c := run.Cases[i]
		err = tx.Exec("INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?, ?)", id, c.Task, c.Solution, c.Name, c.Status, c.TimeMS, c.Failure)
	}
	if err != nil {
		return err
	}
	return insertFindings(tx, id, run.Findings)
}

func insertFindings(tx *store.Tx, run int64, findings []Finding) (err error) {
	for i := 0; i < len(findings) && err == nil; i++ {
		f := findings[i]
		err = tx.Exec("INSERT INTO findings VALUES (?, ?, ?, ?, ?)", run, f.Task, f.Solution, f.Code, f.Line)
	}
	return err
}

// Purge deletes a task's results, or all if task is empty, and says how many there were.
func (h *History) Purge(task string) (count int64, err error) {
	err = h.db.Write(func(tx *store.Tx) error {
		count, err = tx.Count("DELETE FROM cases WHERE ?1 IN ('', task)", task)
		return errors.Join(err, tx.Exec("DELETE FROM findings WHERE ?1 IN ('', task)", task),
			tx.Exec("DELETE FROM runs WHERE id NOT IN (SELECT run_id FROM cases)"))
	})
	return count, err
}
