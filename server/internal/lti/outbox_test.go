package lti_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/ai/aitest"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func awaitScores(t *testing.T, campus *servertest.Campus, link, user string, want ...float64) {
	t.Helper()
	servertest.Eventually(t, "a score", func() bool { return len(campus.Percentages(link, user)) >= len(want) })
	equal(t, "the scores received", campus.Percentages(link, user), want)
}

func write(author client, name, content string) {
	author.T.Helper()
	revision := call[api.Workspace](author, "GET problems/sum/files", nil).Revision
	author.Do("PATCH problems/sum/files", object{"revision": revision, "write": []api.ProblemFile{{Name: name, Content: content}}}).OK()
}

func TestThePlatformFollowsTheBestScore(t *testing.T) {
	_, root, campus := start(t)
	ann, staff := campus.Enter(student("ann", "cs1")), campus.Enter(instructor("ada", "cs1"))
	campus.Enter(student("ann", "cs2"))
	staff.Submit("sum", right)
	ann.Submit("sum", half)
	awaitScores(t, campus, "cs1", "ann", 50)
	ann.Submit("sum", right)
	ann.Submit("sum", "print(")
	awaitScores(t, campus, "cs1", "ann", 50, 100)

	write(root, "checker.py", "def check(stdin, stdout, answer): raise ValueError")
	equal(t, "the verdict", campus.Enter(student("bob", "cs1")).Submit("sum", right).Result.Status, verdict.SystemError)
	root.Do("POST problems/sum/rejudge", nil).OK()
	servertest.Eventually(t, "the rejudge", func() bool { return call[api.Gradebook](root, "GET problems/sum/gradebook", nil).Pending == 0 })

	// The outbox has been looked through once a later change has arrived.
	again := student("ann", "cs1")
	again.Link = "revision"
	campus.Enter(again)
	awaitScores(t, campus, "revision", "ann", 100)
	for _, none := range [][2]string{{"cs1", "bob"}, {"cs1", "ada"}, {"cs2", "ann"}} {
		equal(t, "the scores of "+none[1], campus.Percentages(none[0], none[1]), []float64{})
	}
	awaitScores(t, campus, "cs1", "ann", 50, 100)

	write(root, "checker.py", "def check(stdin, stdout, answer): return {'score': 0.25}")
	root.Do("POST problems/sum/rejudge", nil).OK()
	servertest.Eventually(t, "the lower score", func() bool { return slices.Contains(campus.Percentages("cs1", "ann"), 25) })
	// Between the rejudges of her two solutions, the best of them may be the old 50.
	if got := campus.Percentages("cs1", "ann"); !slices.Equal(got, []float64{50, 100, 50, 25}) {
		equal(t, "the scores received", got, []float64{50, 100, 25})
	}
	awaitScores(t, campus, "cs1", "bob", 25)
	equal(t, "the grades that an instructor sees", len(call[api.LTIGrades](staff, "GET lti/grades", nil).Grades), 2)
	equal(t, "the grades that a student sees", len(call[api.LTIGrades](ann, "GET lti/grades", nil).Grades), 1)
}

func TestGradesOutlastAnOutageAndARestoredBackup(t *testing.T) {
	s, root, campus := start(t)
	ann, elsewhere := campus.Enter(student("ann", "cs1")), root.Campus()
	ann.Submit("sum", "print(0)")
	awaitScores(t, campus, "cs1", "ann", 0)
	keys := s.Do("GET /lti/keys", nil).OK().Body

	campus.SetDown(true)
	ann.Submit("sum", half)
	ann.Submit("sum", right)
	elsewhere.Enter(student("bob", "cs1")).Submit("sum", right)
	awaitScores(t, elsewhere, "cs1", "bob", 100)
	servertest.Eventually(t, "the failure to show", func() bool { return overview(root).Failing == 1 })
	if failure := overview(root).Failures[0]; failure.User.Name != "ann" || !strings.Contains(failure.Error, "503") || failure.Delivered {
		t.Errorf("the admin sees %+v", failure)
	}
	equal(t, "the error that the student sees", call[api.LTIGrades](ann, "GET lti/grades", nil).Grades[0].Error, "")

	backup := filepath.Join(t.TempDir(), "backup")
	servertest.Check(t, datadir.Dir(s.Settings.Data).Backup(backup))
	s.Stop()
	s = servertest.Start(t, "--data", backup, "--problems", s.Settings.Problems)
	if !slices.Equal(keys, s.Do("GET /lti/keys", nil).Body) {
		t.Error("the backup has another key")
	}
	root.URL = s.URL
	campus.Follow(root)
	campus.SetDown(false)
	awaitScores(t, campus, "cs1", "ann", 0, 100)
	servertest.Eventually(t, "the failure to go", func() bool { return overview(root).Failing == 0 })
}

func TestARejectedSubmissionIsNoGradeUntilItIsReleased(t *testing.T) {
	model := aitest.Start(t, aitest.Say(`{"safe": false, "reason": "It does harm."}`), aitest.Say(`{"safe": true}`))
	_, root, campus := start(t, model.Flags("--ai-review")...)
	ann := campus.Enter(student("ann", "cs1"))
	equal(t, "the verdict", ann.Submit("sum", right).Result, new(verdict.Rejected("It does harm.")))
	equal(t, "the grade", call[api.LTIGrades](ann, "GET lti/grades", nil).Grades[0].Percent, nil)

	campus.Enter(student("bob", "cs1")).Submit("sum", half)
	awaitScores(t, campus, "cs1", "bob", 50)
	rejection := call[api.Reviews](root, "GET reviews?only=rejected", nil).Reviews[0]
	root.Do(fmt.Sprintf("POST reviews/%d/release", rejection.ID), nil).OK()
	awaitScores(t, campus, "cs1", "ann", 100)
}

func TestOnlyAStudentsLaunchTakesTheColumnAway(t *testing.T) {
	_, _, campus := start(t)
	ann, preview := campus.Enter(student("ann", "cs1")), instructor("ada", "cs1")
	preview.Ungraded = true
	campus.Enter(preview)
	ann.Submit("sum", half)
	awaitScores(t, campus, "cs1", "ann", 50)

	ungraded := student("ann", "cs1")
	ungraded.Ungraded = true
	campus.Enter(ungraded).Submit("sum", right)
	campus.Enter(student("bob", "cs2")).Submit("sum", right)
	awaitScores(t, campus, "cs2", "bob", 100)
	awaitScores(t, campus, "cs1", "ann", 50)

	campus.Enter(instructor("ada", "cs1"))
	awaitScores(t, campus, "cs1", "ann", 50, 100)
}
