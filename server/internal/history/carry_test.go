package history_test

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/history"
	"github.com/tryout-judge/tryout/server/internal/insights"
)

const graderHistory = `PRAGMA journal_mode = WAL;
CREATE TABLE runs (id INTEGER PRIMARY KEY, ts_utc, mode, source, task_key, solution_name, solution_hash, duration_s);
CREATE TABLE case_results (run_id, case_no, verdict, time_ms, error_class, failure_kind);
INSERT INTO runs (id, ts_utc, mode, task_key) VALUES
	(1, '2026-07-14T09:00:00Z', 1, 'a\b'), (2, '2026-07-14T09:01:00Z', 3, 'a\b'), (3, '2026-07-14T09:02:00Z', 2, 'a\b');
INSERT INTO case_results (run_id, case_no, verdict, failure_kind) VALUES
	(1, 1, 'AC', NULL), (1, 2, 'TLE', 'timeout'), (2, 1, 'SLOWER', 'slow'), (3, 1, 'AC', NULL);`

func TestStepikGradersHistoryCarriesOverOnceAndIsLeftAlone(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	project := t.TempDir()
	path := filepath.Join(project, ".grader_history.db")
	old, err := sql.Open("sqlite3", path)
	check(err)
	_, err = old.ExecContext(t.Context(), graderHistory)
	check(errors.Join(err, old.Close()))
	before, err := os.ReadFile(path)
	check(err)

	h, err := history.Open(project)
	check(err)
	defer h.Close()
	check(errors.Join(h.CarryOver(), h.CarryOver()))
	rule := insights.Rule{Window: 10, Threshold: 2, Streak: 3}
	r, err := h.Report(rule)
	check(err)
	if task := r.Tasks[0]; r.TotalRuns != 3 || len(r.Cards) != 2 || task.Key != "a/b" || task.Attempts != 2 || *task.SecondsToFirstAC != 120 {
		t.Errorf("got %+v", r)
	}

	_, err = h.Purge("")
	check(errors.Join(err, h.CarryOver()))
	if r, err = h.Report(rule); err != nil || r.TotalRuns != 0 {
		t.Errorf("after a purge: %+v, %v", r, err)
	}
	after, _ := os.ReadFile(path)
	if beside, _ := filepath.Glob(path + "-*"); !bytes.Equal(before, after) || len(beside) > 0 {
		t.Errorf("the file changed, or has %v beside it", beside)
	}
}
