package history

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/server/internal/store"
)

const graderFile = ".grader_history.db"

// A graderRun is a run of stepik-grader's history.
type graderRun struct {
	Run
	id int64
	at string
	// twins counts the earlier runs of the same solution, in the same mode and second.
	twins int
}

// CarryOver copies the runs that stepik-grader has recorded in the project since the last call. It never changes that file.
func (h *History) CarryOver() error {
	path := filepath.Join(h.project, graderFile)
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil
	}
	var runs []*graderRun
	err := store.Inspect(path, func(r store.Reader) (err error) {
		runs, err = readGraderRuns(r)
		return err
	})
	if err == nil {
		err = h.db.Write(func(tx *store.Tx) (err error) {
			for i := 0; i < len(runs) && err == nil; i++ {
				err = runs[i].carry(tx)
			}
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("%s is not carried over: %w", path, err)
	}
	return nil
}

func readGraderRuns(r store.Reader) (runs []*graderRun, err error) {
	type row struct {
		Case
		run graderRun
	}
	rows, err := store.All(r, func(c *row) []any {
		return []any{&c.run.id, &c.run.at, &c.run.Mode, &c.run.twins, &c.Task, &c.Solution, &c.Name, &c.Status, &c.TimeMS, &c.Failure}
	}, `SELECT id, ts_utc, mode, dense_rank() OVER (PARTITION BY ts_utc, mode, task_key, solution_name ORDER BY id) - 1,
			task_key, coalesce(solution_name, ''), case_no, verdict, coalesce(time_ms, 0), coalesce(failure_kind, '')
		FROM runs JOIN case_results ON run_id = id ORDER BY id, case_no`)
	if err != nil {
		return nil, err
	}
	byID := map[int64]*graderRun{}
	for _, c := range rows {
		if byID[c.run.id] == nil {
			byID[c.run.id], runs = &c.run, append(runs, &c.run)
		}
		c.Task = strings.ReplaceAll(c.Task, `\`, "/")
		byID[c.run.id].Cases = append(byID[c.run.id].Cases, c.Case)
	}
	return runs, readGraderFindings(r, byID)
}

func readGraderFindings(r store.Reader, runs map[int64]*graderRun) error {
	if has, err := store.Value[bool](r, "SELECT count(*) FROM sqlite_schema WHERE name = 'lint_violations'"); !has {
		return err
	}
	type row struct {
		Finding
		run int64
	}
	rows, err := store.All(r, func(f *row) []any { return []any{&f.run, &f.Code, &f.Line} },
		"SELECT run_id, rule_code, coalesce(line_no, 0) FROM lint_violations WHERE rule_code != ''")
	for _, f := range rows {
		if run := runs[f.run]; run != nil {
			f.Task, f.Solution = run.Cases[0].Task, run.Cases[0].Solution
			run.Findings = append(run.Findings, f.Finding)
		}
	}
	return err
}

func (r *graderRun) carry(tx *store.Tx) error {
	at, err := time.Parse(time.RFC3339, r.at)
	if err != nil {
		return err
	}
	if fresh, err := tx.Count("INSERT OR IGNORE INTO carried VALUES (?, ?, 1)", r.id, r.at); err != nil {
		return err
	} else if fresh > 0 {
		return insert(tx, at, r.Run)
	}
	// Schema 1 copied a run without its findings, and did not note which run the copy is.
	if owed, err := tx.Count("UPDATE carried SET linted = 1 WHERE id = ? AND at = ? AND NOT linted", r.id, r.at); owed == 0 {
		return err
	}
	id, err := store.Value[int64](tx, `SELECT id FROM runs WHERE at = ? AND mode = ?
		AND EXISTS (SELECT 1 FROM cases WHERE run_id = id AND task = ? AND solution = ?) ORDER BY id LIMIT 1 OFFSET ?`,
		at.UnixMilli(), r.Mode, r.Cases[0].Task, r.Cases[0].Solution, r.twins)
	if err != nil {
		return store.OrMissing(err, nil) // the copy has been deleted
	}
	return insertFindings(tx, id, r.Findings)
}
