package lti_test

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func picker(campus *servertest.Campus, name, course, link string) client {
	return campus.Enter(visit{User: name, Role: "Instructor", Course: course, Link: link, Pick: true})
}

func choose(t *testing.T, campus *servertest.Campus, c client, problem string) {
	t.Helper()
	link := call[api.LTILink](c, "POST lti/links", api.LTIChoice{Problem: problem})
	title, err := campus.TakeLink(link.JWT)
	servertest.Check(t, err)
	equal(t, "the link's title", title, problem)
}

func listed(c client) (ids []string) {
	for _, problem := range call[api.Problems](c, "GET problems", nil).Problems {
		ids = append(ids, problem.ID)
	}
	return ids
}

func TestAProblemWrittenInACourseStaysThere(t *testing.T) {
	s, root, campus := start(t)
	author := picker(campus, "ada", "cs1", "exam")
	choose(t, campus, author, "")
	author.Do("POST problems", api.NewProblem{ID: "draft"}).OK()
	author.Do("POST lti/links", api.LTIChoice{Problem: "draft"}).Refused(409, "lti_unpublished")
	author.Publish("exam", 2)
	choose(t, campus, author, "exam")
	s.Stop()
	s = servertest.Start(t, "--data", s.Settings.Data, "--problems", s.Settings.Problems)
	root.URL, author.URL = s.URL, s.URL
	campus.Follow(root)

	colleague, stranger := picker(campus, "bea", "cs1", "other"), picker(campus, "cyd", "cs2", "other")
	equal(t, "the author's list", listed(author), []string{"draft", "exam", "sum"})
	equal(t, "a colleague's list", listed(colleague), []string{"exam", "sum"})
	equal(t, "another course's list", listed(stranger), []string{"sum"})
	equal(t, "the site's list", listed(s.Client), []string{"sum"})
	equal(t, "a student's list in another activity", listed(campus.Enter(student("ann", "cs1"))), []string{"sum"})
	equal(t, "a student's list in this one", listed(campus.Enter(visit{User: "ann", Course: "cs1", Link: "exam"})), []string{"exam"})
	colleague.Do("GET problems/exam/files", nil).Refused(403, "forbidden")
	stranger.Do("POST lti/links", api.LTIChoice{Problem: "exam"}).Refused(404, "problem_not_found")
	campus.Try(visit{User: "cyd", Role: "Instructor", Course: "cs2", Link: "x", Problem: "exam"}).Refused(403, "lti_no_problem")
	author.Do("PUT problems/exam/teachers/root", nil).Refused(403, "forbidden")

	// A copy of the course carries the link, and there the author is only what the platform says.
	copied := campus.Enter(visit{User: "ada", Course: "cs1 next year", Link: "exam"})
	copied.Submit("exam", right)
	copied.Do("GET problems/exam/files", nil).Refused(403, "forbidden")
	copied.Do("POST lti/links", "{}").Refused(403, "forbidden")
}

func TestAnInstructorSeesOneCourse(t *testing.T) {
	_, root, campus := start(t)
	author := picker(campus, "ada", "cs1", "exam")
	author.Publish("exam", 2)
	choose(t, campus, author, "exam")
	ann := campus.Enter(visit{User: "ann", Course: "cs1", Link: "exam"})
	own := ann.Submit("exam", half).RunID

	// The same person's work in another course is as far out of reach as a stranger's.
	var outsiders []api.Submission
	for _, other := range []client{
		campus.Enter(visit{User: "ann", Course: "cs2", Link: "exam"}), campus.Enter(visit{User: "outsider", Course: "cs2", Link: "exam"}), root,
	} {
		outsiders = append(outsiders, other.Submit("exam", "print(2)"))
	}
	outsiders = append(outsiders, root.Campus().Enter(student("outsider", "cs1")).Submit("sum", right))

	for _, staff := range []client{author, campus.Enter(instructor("bea", "cs1"))} {
		equal(t, "submissions", len(call[api.Submissions](staff, "GET submissions", nil).Submissions), 1)
		equal(t, "the source", call[api.Source](staff, "GET submissions/"+own+"/source", nil).Code, half)
		var seen []byte
		for _, route := range []string{
			"submissions?problem=exam", "results", "results.csv", "sources.zip", "problems/exam/gradebook", "lti/grades", "users",
		} {
			seen = append(seen, staff.Do("GET "+route, nil).Body...)
		}
		seen = append(seen, staff.Do("POST problems/exam/checks", "{}").Body...)
		for _, work := range outsiders {
			staff.Do("GET submissions/"+work.RunID, nil).Refused(404, "submission_not_found")
			staff.Do("POST submissions/"+work.RunID+"/rejudge", nil).Refused(404, "submission_not_found")
			if bytes.Contains(seen, []byte(work.RunID)) || work.User.Name != "ann" && bytes.Contains(seen, []byte(work.User.Username)) {
				t.Errorf("%s sees the work of %+v", staff.Session.User.Name, work.User)
			}
		}
	}
	equal(t, "rejudged", call[api.Rejudge](author, "POST problems/exam/rejudge", nil).Queued, 1)
	equal(t, "attempts in this course", call[api.Problem](ann, "GET problems/exam", nil).Standing.Attempts, 1)
	campus.Enter(student("bob", "cs1")).Do("GET submissions/"+own, nil).Refused(404, "submission_not_found")
}

func TestInsightsAreOfOneCoursesStudents(t *testing.T) {
	_, root, campus := start(t)
	staff, ann := campus.Enter(instructor("ada", "cs1")), campus.Enter(student("ann", "cs1"))
	for _, c := range []client{staff, ann, campus.Enter(student("ann", "cs2")), campus.Enter(student("bob", "cs2")), root.Guest()} {
		c.Submit("sum", half)
	}
	equal(t, "the students that the problem's author sees", len(call[api.ClassInsights](root, "GET class-insights", nil).Students), 3)
	equal(t, "a student's own submissions", call[api.Insights](ann, "GET insights", nil).TotalRuns, 1)
	for _, query := range []string{"", "?problem=sum"} {
		class := call[api.ClassInsights](staff, "GET class-insights"+query, nil)
		if len(class.Students) != 1 || class.Students[0].User.Name != "ann" || class.TotalRuns != 1 {
			t.Errorf("the instructor sees %+v", class)
		}
	}
	equal(t, "the students of the other course", len(call[api.ClassInsights](campus.Enter(instructor("ada", "cs2")), "GET class-insights", nil).Students), 2)
	staff.Do("GET missing-cards", nil).Refused(403, "forbidden")
	ann.Do("GET class-insights", nil).Refused(403, "forbidden")
}

func TestExportedSourcesUnpackOnWindows(t *testing.T) {
	_, root, campus := start(t)
	campus.Enter(student("ann", "cs1")).Submit("sum", right)
	packed := root.Do("GET sources.zip", nil).OK().Body
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	servertest.Check(t, err)
	if name := archive.File[0].Name; strings.ContainsAny(name, `<>:"|?*`) {
		t.Errorf("Windows refuses the name %s", name)
	}
}
