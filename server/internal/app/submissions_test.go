package app_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

func TestSubmissionProgressAndReconnect(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.Root().Publish("sum", 3)
	guest := s.Guest()
	id := call[api.Submission](guest, "POST submissions", python(slow, "sum")).RunID
	for _, when := range []string{"while it is judged", "afterwards"} {
		ws := guest.Dial()
		ws.Send(object{"type": "watch", "id": id, "after": 3})
		var steps []string
		for _, message := range ws.Until(api.ServerVerdict) {
			if message.Status != api.PhaseCompiling && message.Position == 0 {
				steps = append(steps, cmp.Or(string(message.Status), string(message.Type)))
			}
		}
		equal(t, "steps "+when, strings.Join(steps, " "), "pending running case case case verdict")
	}
	ws := s.Guest().Dial()
	ws.Send(object{"type": "watch", "id": id})
	equal(t, "someone else's watch", ws.Next(api.ServerError).Error.Code, "run_not_found")
	guest.Do("POST runs/"+id+"/cancel", nil).Refused(404, "run_not_found")
	equal(t, "source", call[api.Source](guest, "GET submissions/"+id+"/source", nil), api.Source{Language: "python", Code: slow})
}

func TestSubmissionWithNoToken(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.Root().Publish("sum", 1)
	work := call[api.Submission](s.Client, "POST submissions", python(sum, "sum"))
	equal(t, "verdict", call[api.Submission](s.Client, "GET submissions/"+work.RunID+"?wait=true", nil).Result.Status, verdict.Accepted)
	equal(t, "the new guest's list", call[api.Submissions](s.Holding(work.GuestToken), "GET submissions", nil).Submissions[0].RunID, work.RunID)
}

func TestAnswerSubmission(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	root.Do("PUT problems/riddle/package", zipOf(t, map[string]string{"problem.toml": `kind = "submit_answer"`, "tests/1.out": "42\n"})).OK()
	work := call[api.Submission](root, "POST submissions?wait=true", object{"problem": "riddle", "answer": "42"})
	equal(t, "verdict", work.Result.Status, verdict.Accepted)
	root.Do("POST submissions", python("print(42)", "riddle")).Refused(400, "invalid_files", "answer")
}

func TestOneUnfinishedSubmissionAPerson(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	root.Publish("sum", 40)
	student, flagged := root.Enrol("student", api.RoleUser), root.Enrol("flagged", api.RoleUser)
	root.Do("PATCH users/flagged", object{"parallel_submissions": true}).OK()
	for _, person := range []client{student, flagged, flagged, root, root} {
		person.Do("POST submissions", python(slow, "sum")).OK()
	}
	student.Do("POST submissions", python(sum, "sum")).Refused(429, "submission_in_progress")
	student.Do("POST runs", python(sum, "sum")).OK()
}

func TestProblemRules(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	root.Publish("sum", 1)
	student, guest, work := root.Enrol("student", api.RoleUser), s.Guest(), python(sum, "sum")
	rule := func(name string, value any) { root.Do("PATCH problems/sum", object{"rules": object{name: value}}).OK() }

	rule("require_sign_in", true)
	guest.Do("GET problems/sum", nil).Refused(401, "sign_in_required")
	guest.Do("POST runs", work).Refused(401, "sign_in_required")
	guest.Do("POST submissions", work).Refused(401, "sign_in_required")

	rule("languages", []string{"js"})
	equal(t, "languages", call[api.Problem](student, "GET problems/sum", nil).Languages, []string{"javascript"})
	student.Do("POST submissions", work).Refused(400, "language_not_allowed", "javascript")

	rule("opens_at", time.Now().Add(time.Hour))
	student.Do("GET problems/sum", nil).Refused(403, "not_open")
	student.Do("POST runs", work).Refused(403, "not_open")
	student.Do("POST submissions", work).Refused(403, "not_open")
	root.Submit("sum", sum)

	rule("max_attempts", 2)
	guest.Do("POST submissions", work).Refused(401, "sign_in_required", "attempts")
	for _, code := range []string{"not python at all", sum, "print(0)"} {
		student.Submit("sum", code)
	}
	student.Do("POST submissions", work).Refused(403, "no_attempts_left")
	standing := call[api.Problem](student, "GET problems/sum", nil).Standing
	equal(t, "standing", []any{standing.Attempts, standing.Status, standing.Score}, []any{2, verdict.Accepted, 100.0})

	rule("due_at", time.Now().Add(time.Hour))
	inTime := call[api.Submission](student, "POST submissions", python(slow, "sum"))
	rule("due_at", time.Now())
	equal(t, "what came in time", call[api.Submission](student, "GET submissions/"+inTime.RunID+"?wait=1", nil).Result.Status, verdict.Accepted)
	student.Do("POST submissions", work).Refused(403, "past_due")
	student.Do("POST runs", work).OK()

	root.Do("PATCH problems/sum", object{"rules": object{"due_at": "Friday"}}).Refused(400, "invalid_request", "2030-01-31")
	root.Do("PATCH problems/sum", object{"rules": object{}, "previous_rules": object{}}).Refused(409, "edit_conflict")
}

func TestRejudgeKeepsEarlierVerdicts(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	root.Publish("sum", 2)
	student := root.Enrol("student", api.RoleUser)
	id := student.Submit("sum", sum).RunID
	rejudgeWith := func(revision int, name, content string) (now api.Submission) {
		root.Do("PATCH problems/sum/files", api.Edit{Revision: revision, Write: []api.ProblemFile{{Name: name, Content: content}}}).OK()
		equal(t, "queued", call[api.Rejudge](root, "POST problems/sum/rejudge", nil).Queued, 1)
		eventually(t, "the rejudge", func() bool {
			now = call[api.Submission](student, "GET submissions/"+id, nil)
			return !now.Rejudging
		})
		return now
	}
	now := rejudgeWith(1, "tests/1.out", "9\n")
	equal(t, "after a change of tests", []any{now.Result.Status, now.Revision}, []any{verdict.WrongAnswer, 2})
	now = rejudgeWith(2, "checker.py", "def check(i, o, a): return 1 / 0")
	equal(t, "after a broken checker", []any{now.Result.Status, now.Revision}, []any{verdict.WrongAnswer, 2})

	var history []any
	for _, j := range call[api.Judgements](student, "GET submissions/"+id+"/judgements", nil).Judgements {
		history = append(history, j.Revision, j.Result.Status)
	}
	equal(t, "history", history, []any{1, verdict.Accepted, 2, verdict.WrongAnswer, 3, verdict.SystemError})

	student.Submit("sum", sum)
	equal(t, "the author's alert", call[api.Workspace](root, "GET problems/sum/files", nil).SystemErrors, 1)
	equal(t, "attempts", call[api.Problem](student, "GET problems/sum", nil).Standing.Attempts, 1)
}

func TestListsAndExports(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	teacher := root.Enrol("teacher", api.RoleTeacher)
	teacher.Publish("week2", 2)
	teacher.Publish("week10", 2)
	root.Publish("other", 1)
	ada, alan := root.Enrol("ada", api.RoleUser), root.Enrol("alan", api.RoleUser)
	root.Do("PATCH users/ada", object{"name": "=1+1;@x"}).OK()
	ids := []string{
		ada.Submit("week2", sum).RunID, ada.Submit("week2", "print(1)").RunID,
		alan.Submit("week10", "print(1)").RunID, alan.Submit("other", sum).RunID,
	}
	list := func(c client, query string) (found []string) {
		for after := ""; ; {
			page := call[api.Submissions](c, "GET submissions?limit=2&after="+after+"&"+query, nil)
			for _, row := range page.Submissions {
				found = slices.Insert(found, 0, row.RunID)
			}
			if after = page.Next; after == "" {
				return found
			}
		}
	}
	equal(t, "the admin's list", list(root, ""), ids)
	equal(t, "the teacher's list", list(teacher, ""), ids[:3])
	equal(t, "the teacher's list of another's problem", list(teacher, "problem=other"), nil)
	equal(t, "wrong answers", list(teacher, "verdict=wa&problem=week2"), ids[1:2])
	equal(t, "a student's list", list(alan, ""), ids[2:])
	equal(t, "a student's list of another's work", list(alan, "user="+ada.Session.User.ID), nil)

	equal(t, "the table", string(teacher.Do("GET results.csv", nil).OK().Body),
		"\uFEFFusername,name,week2,week10,total\nada,'=1+1;'@x,100,,100\nalan,,,50,50\n")
	var sources []string
	for name, code := range unzip(t, teacher.Do("GET sources.zip", nil).OK().Body) {
		sources = append(sources, regexp.MustCompile(`/[^/]*Z_`).ReplaceAllString(name, "/")+": "+code)
	}
	slices.Sort(sources)
	equal(t, "the sources", sources, []string{
		"week10/alan/3_WA/main.py: print(1)", "week2/ada/1_AC/main.py: " + sum, "week2/ada/2_WA/main.py: print(1)",
	})
}
