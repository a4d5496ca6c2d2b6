package lti

import (
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	shownFailures = 100
	isFailing     = `g.due_at IS NOT NULL AND g.failures > 0`
)

func (s *Service) grades(condition string, args ...any) ([]api.LTIGrade, error) {
	grades, err := store.All(s.options.DB, func(g *api.LTIGrade) []any {
		return append(auth.PersonFields(&g.User), &g.Course, &g.Problem, &g.Percent, &g.Delivered, &g.Error, store.Time(&g.RetryAt))
	}, `SELECT `+auth.PersonColumns+`, c.title, a.problem_id, `+bestPercent+`, coalesce(g.accepted = `+bestPercent+`, 0),
			g.error, max(coalesce(g.due_at, 0), ?)
		FROM `+gradeTables+` CROSS JOIN users u ON u.id = g.user_id`+joinBest+`WHERE `+condition,
		append([]any{time.Now().UnixMilli()}, args...)...)
	for i := range grades {
		if grades[i].Error == "" {
			grades[i].RetryAt = time.Time{}
		}
	}
	return grades, err
}

// Grades lists those of the activity that the caller launched: all for an instructor, and their own for a student.
func (s *Service) Grades(caller auth.Caller) (api.LTIGrades, error) {
	const launched = `g.activity_id = (SELECT activity_id FROM lti_launches WHERE credential_id = ?) AND c.id = ?`
	if caller.Instructs() {
		grades, err := s.grades(launched+` ORDER BY u.name, u.id`, caller.Credential, caller.Course)
		return api.LTIGrades{Grades: grades}, err
	}
	own, err := s.grades(launched+` AND g.user_id = ?`, caller.Credential, caller.Course, caller.ID)
	for i := range own {
		own[i].Error = "" // it may hold the platform's own words
	}
	return api.LTIGrades{Grades: own}, err
}

func (s *Service) failures() (first []api.LTIGrade, count int, err error) {
	if first, err = s.grades(isFailing+` ORDER BY g.due_at LIMIT ?`, shownFailures); err != nil {
		return nil, 0, err
	}
	count, err = store.Value[int](s.options.DB, `SELECT count(*) FROM `+gradeTables+` WHERE `+isFailing)
	return first, count, err
}

// Retry sends every waiting grade now.
func (s *Service) Retry() error {
	return s.options.DB.Exec(`UPDATE lti_grades SET due_at = 0 WHERE due_at IS NOT NULL`)
}
