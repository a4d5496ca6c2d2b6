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

// A graderCase is a row of stepik-grader's history, with its run.
type graderCase struct {
	Case
	run  int64
	at   string
	mode int
}

// CarryOver copies the runs that stepik-grader has recorded in the project since the last call. It never changes that file.
func (h *History) CarryOver() error {
	path := filepath.Join(h.project, graderFile)
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil
	}
	var rows []graderCase
	err := store.Inspect(path, func(r store.Reader) (err error) {
		rows, err = store.All(r, func(c *graderCase) []any {
			return []any{&c.run, &c.at, &c.mode, &c.Task, &c.Solution, &c.Name, &c.Status, &c.TimeMS, &c.Failure}
		}, `SELECT id, ts_utc, mode, task_key, coalesce(solution_name, ''), case_no, verdict, coalesce(time_ms, 0), coalesce(failure_kind, '')
			FROM runs JOIN case_results ON run_id = id ORDER BY id, case_no`)
		return err
	})
	if err == nil {
		err = h.db.Write(func(tx *store.Tx) error { return carry(tx, rows) })
	}
	if err != nil {
		return fmt.Errorf("%s is not carried over: %w", path, err)
	}
	return nil
}

func carry(tx *store.Tx, rows []graderCase) error {
	for len(rows) > 0 {
		first, run := rows[0], Run{Mode: rows[0].mode}
		for ; len(rows) > 0 && rows[0].run == first.run; rows = rows[1:] {
			rows[0].Task = strings.ReplaceAll(rows[0].Task, `\`, "/")
			run.Cases = append(run.Cases, rows[0].Case)
		}
		at, err := time.Parse(time.RFC3339, first.at)
		if err != nil {
			return err
		}
		fresh, err := tx.Count("INSERT OR IGNORE INTO carried VALUES (?, ?)", first.run, first.at)
		if err == nil && fresh > 0 {
			err = insert(tx, at, run)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
