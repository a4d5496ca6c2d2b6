package app_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

// restore lays out a data folder that a release left, whose database is kept as SQL.
func restore(t *testing.T, name string) string {
	t.Helper()
	data := t.TempDir()
	servertest.Check(t, os.CopyFS(data, os.DirFS(filepath.Join("testdata", name))))
	dump, err := os.ReadFile(filepath.Join(data, "tryout.sql"))
	servertest.Check(t, err)
	db, err := sql.Open("sqlite3", filepath.Join(data, "tryout.db"))
	servertest.Check(t, err)
	_, err = db.ExecContext(t.Context(), string(dump))
	servertest.Check(t, errors.Join(err, db.Close()))
	return data
}

func TestDataFolderOfSchema1OpensWhole(t *testing.T) {
	t.Parallel()
	const key = "tryout_key.M6G455OE66HVL7VAXN6HEDVGPV.3tAmvGcRmTBMwMSEVUOpHYkvf7pd-pHdniJPi7WbpFY"
	s := servertest.Start(t, "--data", restore(t, "schema1"), "--problems", t.TempDir())
	root, student := s.SignIn("root", "the root password"), s.Holding(key)

	list := call[api.Submissions](student, "GET submissions", nil).Submissions
	if len(list) != 2 {
		t.Fatalf("%d submissions, want 2", len(list))
	}
	first := "submissions/" + list[1].RunID
	equal(t, "source", call[api.Source](student, "GET "+first+"/source", nil).Code, "print(2)")
	equal(t, "score", call[api.Submission](student, "GET "+first, nil).Result.Score, 50.0)
	equal(t, "hidden input for the student", call[api.Submission](student, "GET "+first, nil).Result.Cases[1].Input, "")
	equal(t, "hidden input for the author", call[api.Submission](root, "GET "+first, nil).Result.Cases[1].Input, "2 3\n")

	equal(t, "rules", call[api.Problem](student, "GET problems/sum", nil).Rules.MaxAttempts, 5)
	again := student.Submit("sum", sum).Result
	equal(t, "a new submission", again.Status, verdict.Accepted)
	equal(t, "its tests", again.Total, 2)
}
