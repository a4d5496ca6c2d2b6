package history_test

import (
	"database/sql"
	"errors"
	"os"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/history"
	"github.com/tryout-judge/tryout/server/internal/insights"
	"github.com/tryout-judge/tryout/server/internal/local"
)

func TestHistoryOfSchema1OpensWhole(t *testing.T) {
	project := t.TempDir()
	dump, readErr := os.ReadFile("testdata/schema1.sql")
	path, pathErr := local.Prepare(project, "history.db")
	old, err := sql.Open("sqlite3", path)
	if err := errors.Join(readErr, pathErr, err); err != nil {
		t.Fatal(err)
	}
	_, err = old.ExecContext(t.Context(), string(dump))
	if err := errors.Join(err, old.Close()); err != nil {
		t.Fatal(err)
	}

	h, err := history.Open(project)
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	r, err := h.Report(insights.Rule{Window: 10, Threshold: 2, Streak: 3})
	if err != nil || r.TotalRuns != 2 || len(r.Cards) != 1 || len(r.Tasks) != 1 || r.Tasks[0].Attempts != 2 {
		t.Errorf("got %+v, %v", r, err)
	}
}
