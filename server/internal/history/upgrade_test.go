package history_test

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/history"
	"github.com/tryout-judge/tryout/server/internal/insights"
	"github.com/tryout-judge/tryout/server/internal/local"
)

func TestHistoryOfSchema1OpensWhole(t *testing.T) {
	if r := reportFrom(t, "testdata/schema1.sql"); r.TotalRuns != 2 || len(r.Cards) != 1 || len(r.Tasks) != 1 || r.Tasks[0].Attempts != 2 {
		t.Errorf("got %+v", r)
	}
}

// This one has findings of style, and a run that was carried over from stepik-grader.
func TestHistoryOfSchema2OpensWhole(t *testing.T) {
	r := reportFrom(t, "testdata/schema2.sql")
	got := fmt.Sprint(r.TotalRuns, r.Verdicts)
	for _, task := range r.Tasks {
		got += fmt.Sprintf(", %s in %d and %g s", task.Key, task.Attempts, *task.SecondsToFirstAC)
	}
	for _, card := range r.Cards {
		got += fmt.Sprintf(", %s in %d", card.Key, card.Hits)
	}
	if want := "3 map[AC:2 RE:1], old in 1 and 0 s, sum in 2 and 1.245 s, runtime-error:ZeroDivisionError in 1, F401 in 2"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func reportFrom(t *testing.T, dumpFile string) insights.Report {
	t.Helper()
	project := t.TempDir()
	dump, readErr := os.ReadFile(dumpFile)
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
	if err != nil {
		t.Fatal(err)
	}
	return r
}
