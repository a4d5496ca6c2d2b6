package submissions

import (
	"cmp"
	"slices"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

type standingRow struct {
	api.Standing
	user    api.Person
	problem string
}

// standings finds each person's best submission to each problem.
func (s *Service) standings(condition string, args ...any) ([]standingRow, error) {
	// With max(), SQLite takes the other columns from the row that has the maximum.
	return store.All(s.DB, func(r *standingRow) []any {
		return append(auth.PersonFields(&r.user), &r.problem, &r.Attempts, &r.RunID, &r.Status, &r.Score, &r.MaxScore)
	}, `SELECT `+auth.PersonColumns+`, problem_id, attempts, best.id, status, score, max_score FROM (
			SELECT user_id, problem_id, sum(`+countsAsAttempt+`) AS attempts, id, status, score, max_score,
				max(CASE status WHEN 'CE' THEN -1e300 WHEN 'AC' THEN score + 1e-6 ELSE score END)
			FROM submissions WHERE `+store.IsGrade+` AND `+condition+` GROUP BY user_id, problem_id
		) best CROSS JOIN users u ON u.id = user_id`, args...)
}

// AddStandings fills in the caller's own standing on each problem.
func (s *Service) AddStandings(caller auth.Caller, problems []api.ProblemSummary) error {
	if caller.ID == "" {
		return nil
	}
	rows, err := s.standings(`user_id = ? AND `+store.InReach, caller.ID, caller.Course)
	own := make(map[string]*api.Standing, len(rows))
	for _, r := range rows {
		own[r.problem] = &r.Standing
	}
	for i := range problems {
		problems[i].Standing = own[problems[i].ID]
	}
	return err
}

// Results returns the student-by-problem table for these problems, or for all that the caller teaches.
func (s *Service) Results(caller auth.Caller, problems []string) (api.Results, error) {
	problems, err := s.chooseTaught(caller, problems)
	if err != nil {
		return api.Results{}, err
	}
	rows, err := s.standings(`problem_id IN (SELECT value FROM json_each(?)) AND `+store.InReach, store.JSON{Of: problems}, caller.Course)
	slices.SortFunc(rows, func(a, b standingRow) int {
		return cmp.Or(cmp.Compare(a.user.Username, b.user.Username), cmp.Compare(a.user.ID, b.user.ID))
	})
	results := api.Results{Problems: problems, Rows: []api.ResultRow{}}
	for i, r := range rows {
		if i == 0 || rows[i-1].user.ID != r.user.ID {
			results.Rows = append(results.Rows, api.ResultRow{User: r.user, Standings: map[string]api.Standing{}})
		}
		results.Rows[len(results.Rows)-1].Standings[r.problem] = r.Standing
	}
	return results, err
}

func (s *Service) chooseTaught(caller auth.Caller, problems []string) ([]string, error) {
	if len(problems) == 0 {
		return s.Problems.TaughtIDs(caller), nil
	}
	var chosen []string
	for _, id := range problems {
		if _, err := s.Problems.Taught(caller, id); err != nil {
			return nil, err
		}
		if !slices.Contains(chosen, id) {
			chosen = append(chosen, id)
		}
	}
	return chosen, nil
}
