package workbench

import (
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
	"time"
)

// keepStatuses is how long after a gradebook was last read its caseStatuses are forgotten.
const keepStatuses = time.Minute

// caseStatuses holds the statuses by test of judgements, which never change. An open gradebook asks again
// every few seconds, and only new verdicts are then read.
type caseStatuses map[int64]map[string]verdict.Status

// Gradebook returns each student's best submission, test by test.
func (s *Service) Gradebook(caller auth.Caller, id string) (book api.Gradebook, err error) {
	results, err := s.Submissions.Results(caller, []string{id})
	if err != nil {
		return book, err
	}
	p, err := s.Problems.Problem(s.Problems.Entry(id))
	if err != nil {
		return book, err
	}
	for _, test := range p.Tests {
		book.Tests = append(book.Tests, test.Name)
	}

	key := [2]string{id, caller.Course}
	known, kept := caseStatuses{}, caseStatuses{}
	if last, ok := s.graded.Load(key); ok {
		known = *last.(*caseStatuses)
	}
	book.Rows = make([]api.GradebookRow, len(results.Rows))
	for i, result := range results.Rows {
		row := api.GradebookRow{Standing: result.Standings[id], User: result.User}
		judgement, err := store.One(s.DB, func(id *int64) []any { return []any{id, store.Time(&row.CreatedAt)} },
			`SELECT judgement_id, created_at FROM submissions WHERE id = ?`, row.RunID)
		if row.Cases = known[judgement]; err == nil && row.Cases == nil {
			row.Cases, err = s.readStatuses(judgement)
		}
		if err != nil {
			return book, err
		}
		book.Rows[i], kept[judgement] = row, row.Cases
	}
	s.graded.Store(key, &kept)
	time.AfterFunc(keepStatuses, func() { s.graded.CompareAndDelete(key, &kept) })
	book.Pending, err = store.Value[int](s.DB,
		`SELECT count(*) FROM submissions WHERE problem_id = ? AND (status = '' OR rejudge > 0) AND `+store.InReach, id, caller.Course)
	return book, err
}

func (s *Service) readStatuses(judgement int64) (map[string]verdict.Status, error) {
	v, err := store.One(s.DB, store.JSONColumn[verdict.Verdict], `SELECT verdict FROM judgements WHERE id = ?`, judgement)
	statuses := make(map[string]verdict.Status, len(v.Cases))
	for _, c := range v.Cases {
		statuses[c.Name] = c.Status
	}
	return statuses, err
}
