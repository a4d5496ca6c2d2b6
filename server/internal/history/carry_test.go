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
	(1, 1, 'AC', NULL), (1, 2, 'TLE', 'timeout'), (2, 1, 'SLOWER', 'slow'), (3, 1, 'AC', NULL);
CREATE TABLE lint_violations (run_id, rule_code, line_no, message);
INSERT INTO lint_violations VALUES (1, 'E501', 3, 'long'), (1, 'E501', 4, 'long'), (3, 'E501', NULL, NULL), (9, 'W291', 1, 'no such run');`

var rule = insights.Rule{Window: 10, Threshold: 2, Streak: 3}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func createDatabase(t *testing.T, path, script string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	db, err := sql.Open("sqlite3", path)
	check(t, err)
	_, err = db.ExecContext(t.Context(), script)
	check(t, errors.Join(err, db.Close()))
}

func TestStepikGradersHistoryCarriesOverOnceAndIsLeftAlone(t *testing.T) {
	project := t.TempDir()
	path := filepath.Join(project, ".grader_history.db")
	createDatabase(t, path, graderHistory)
	before, err := os.ReadFile(path)
	check(t, err)

	h, err := history.Open(project)
	check(t, err)
	defer h.Close()
	check(t, errors.Join(h.CarryOver(), h.CarryOver()))
	r, err := h.Report(rule)
	check(t, err)
	if task := r.Tasks[0]; r.TotalRuns != 3 || len(r.Cards) != 3 || r.Cards[2].Hits != 2 || task.Key != "a/b" || task.Attempts != 2 || *task.SecondsToFirstAC != 120 {
		t.Errorf("got %+v", r)
	}

	_, err = h.Purge("")
	check(t, errors.Join(err, h.CarryOver()))
	if r, err = h.Report(rule); err != nil || r.TotalRuns != 0 {
		t.Errorf("after a purge: %+v, %v", r, err)
	}
	after, _ := os.ReadFile(path)
	if beside, _ := filepath.Glob(path + "-*"); !bytes.Equal(before, after) || len(beside) > 0 {
		t.Errorf("the file changed, or has %v beside it", beside)
	}
}

func TestRunsCopiedUnderSchema1GainTheirFindings(t *testing.T) {
	project := t.TempDir()
	createDatabase(t, filepath.Join(project, ".grader_history.db"), graderHistory)
	schema, err := os.ReadFile("migrations/0001_start.sql")
	check(t, err)
	// All three runs were copied, and the first has since been deleted.
	createDatabase(t, filepath.Join(project, ".tryout", "history.db"), string(schema)+`PRAGMA user_version = 1;
		INSERT INTO carried VALUES (1, '2026-07-14T09:00:00Z'), (2, '2026-07-14T09:01:00Z'), (3, '2026-07-14T09:02:00Z');
		INSERT INTO runs VALUES (7, unixepoch('2026-07-14T09:01:00') * 1000, 3), (8, unixepoch('2026-07-14T09:02:00') * 1000, 2);
		INSERT INTO cases VALUES (7, 'a/b', '', '1', 'SLOWER', 0, 'slow'), (8, 'a/b', '', '1', 'AC', 0, '');`)

	h, err := history.Open(project)
	check(t, err)
	defer h.Close()
	check(t, errors.Join(h.CarryOver(), h.CarryOver()))
	r, err := h.Report(rule)
	if err != nil || r.TotalRuns != 2 || len(r.Cards) != 2 || r.Cards[1].Key != "E501" || r.Cards[1].Hits != 1 {
		t.Errorf("got %+v, %v", r, err)
	}
}
