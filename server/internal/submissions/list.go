package submissions

import (
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// A Filter chooses a page of submissions. An empty field chooses all.
type Filter struct {
	Problem, UserID, Verdict string
	// After is the ID of the last submission of the page before.
	After string
	Limit int
}

// List returns the caller's own submissions and those to the problems that they teach, newest first.
// Pages are found by key, so the last costs no more than the first.
func (s *Service) List(caller auth.Caller, filter Filter) (api.Submissions, error) {
	conditions, args := []string{store.InReach}, []any{caller.Course}
	where := func(condition string, values ...any) {
		conditions, args = append(conditions, condition), append(args, values...)
	}
	switch {
	case caller.Is(api.RoleAdmin), caller.Instructs(), filter.Problem != "" && s.Problems.Entry(filter.Problem).TaughtBy(caller):
	case caller.Is(api.RoleTeacher) && filter.Problem == "":
		// A plus sign has SQLite walk from the newest row until the page is full, not sort all that match.
		where(`(+s.user_id = ? OR +s.problem_id IN (SELECT value FROM json_each(?)))`, caller.ID, store.JSON{Of: s.Problems.TaughtIDs(caller)})
	default:
		where(`s.user_id = ?`, caller.ID)
	}
	if filter.Problem != "" {
		where(`s.problem_id = ?`, filter.Problem)
	}
	if filter.UserID != "" {
		where(`s.user_id = ?`, filter.UserID)
	}
	if filter.Verdict != "" {
		where(`+s.status = ?`, strings.ToUpper(filter.Verdict))
	}
	if filter.After != "" {
		where(`s.seq < (SELECT seq FROM submissions WHERE id = ?)`, filter.After)
	}
	rows, err := store.All(s.DB, rowFields,
		selectRows+`WHERE `+strings.Join(conditions, " AND ")+` ORDER BY s.seq DESC LIMIT ?`, append(args, filter.Limit+1)...)
	page := api.Submissions{Submissions: []api.SubmissionSummary{}}
	if len(rows) > filter.Limit {
		rows, page.Next = rows[:filter.Limit], rows[filter.Limit-1].RunID
	}
	for _, r := range rows {
		page.Submissions = append(page.Submissions, r.SubmissionSummary)
	}
	return page, err
}
