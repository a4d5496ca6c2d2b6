package app_test

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/lti/ltitest"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

// restore lays out a data folder that a release left, whose database is kept as SQL.
// moved has, in turn, each address in it and the one of the test's own that stands in for it.
func restore(t *testing.T, name string, moved ...string) string {
	t.Helper()
	data := t.TempDir()
	servertest.Check(t, os.CopyFS(data, os.DirFS(filepath.Join("testdata", name))))
	dump, err := os.ReadFile(filepath.Join(data, "tryout.sql"))
	servertest.Check(t, err)
	db, err := sql.Open("sqlite3", filepath.Join(data, "tryout.db"))
	servertest.Check(t, err)
	_, err = db.ExecContext(t.Context(), strings.NewReplacer(moved...).Replace(string(dump)))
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

// Its server was stopped while it owed a platform a grade, and an application a callback.
func TestDataFolderOfSchema5OpensWhole(t *testing.T) {
	t.Parallel()
	const (
		key        = "tryout_key.FSQN6PB4O3YUJWTX7FEOJ6642K.4gAft2ZXXIcJwTQ9VXgK_oQAFiHJrOVSfvjo8itDkW0"
		ltiKeyID   = "Vx9EwOr2K7rZ3Rba1WKX8cHwksHMPZp4qnRjn5zd9cw"
		judge0Work = "b1588387-c0c9-437c-a5d5-d0eed4a257f2"
	)
	called := make(chan string, 1)
	application := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		called <- r.URL.Path + " " + string(body)
	}))
	t.Cleanup(application.Close)
	campus := &servertest.Campus{Platform: ltitest.Start()}
	t.Cleanup(campus.Close)
	campus.SetDown(true)
	data := restore(t, "schema5", "http://localhost:39619", campus.URL, "http://127.0.0.1:33619", application.URL)
	s := bare(t, "--data", data, "--judge0-keep-time=1000000h", "--judge0-callback-hosts", application.Listener.Addr().String())
	root, student := s.SignIn("root", "the root password"), s.Holding(key)

	campus.Follow(root)
	campus.SetDown(false)
	equal(t, "the same key for platforms", strings.Contains(string(s.Do("GET /lti/keys", nil).Body), ltiKeyID), true)
	eventually(t, "the grade", func() bool {
		root.Do("POST lti/retries", nil).OK()
		return len(campus.Percentages("week1", "learner")) > 0
	})
	equal(t, "the grade", campus.Percentages("week1", "learner"), []float64{50})
	learner := campus.Enter(ltitest.Visit{User: "learner", Course: "Algorithms", Link: "week1", Problem: "sum"})
	equal(t, "work in the course", call[api.Problem](learner, "GET problems/sum", nil).Standing.Score, 50.0)

	equal(t, "mistake", call[api.Insights](student, "GET insights", nil).Cards[0].Key, "runtime-error:ZeroDivisionError")
	equal(t, "attempts without the rejected one", call[api.Problem](student, "GET problems/sum", nil).Standing.Attempts, 1)
	rejection := reviews(root, "rejected")[0]
	equal(t, "reason", rejection.Reason, "It does harm.")
	root.Do(fmt.Sprintf("POST reviews/%d/release", rejection.ID), nil).OK()
	equal(t, "once released", outcomeOf(student, rejection.Submission).Status, verdict.Accepted)

	equal(t, "Judge0's submission", call[object](student, "GET /judge0/submissions/"+judge0Work+"?fields=source_code,stdin,stdout,status_id,language_id,time,cpu_time_limit", nil),
		object{"source_code": "print(input())", "stdin": "kept", "stdout": "kept\n", "status_id": 3.0, "language_id": 71.0, "time": "0.001", "cpu_time_limit": "5.0"})
	eventually(t, "the callback", func() bool { return len(called) > 0 })
	if callback := <-called; !strings.HasPrefix(callback, "/done ") || !strings.Contains(callback, judge0Work) {
		t.Errorf("the callback is %s", callback)
	}
}
