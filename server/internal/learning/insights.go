package learning

import (
	"context"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/insights"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// A submission is a judged one, with what has been noted of it.
type submission struct {
	note
	insights.Attempt
	person api.Person
	// stale says that nothing has been noted of the verdict in force.
	stale bool
}

// learners reads the histories that a condition chooses. An SE and a rejection by review say nothing of the code, and are left out.
func (s *Service) learners(ctx context.Context, condition string, args ...any) (learners []insights.Learner, pending int, err error) {
	all, err := store.All(s.DB, func(r *submission) []any {
		return []any{
			&r.person.ID, &r.person.Username, &r.person.Name, &r.submission, &r.judgement,
			&r.Task, store.Time(&r.At), &r.Green, &r.stale, store.JSON{Of: &r.kinds},
		}
	}, `SELECT `+auth.PersonColumns+`, seq, s.judgement_id, problem_id, s.created_at, status = 'AC', kinds IS NULL, kinds
		FROM submissions s CROSS JOIN users u ON u.id = user_id
			LEFT JOIN mistakes m ON m.submission = seq AND m.judgement_id = s.judgement_id
		WHERE `+store.IsGrade+` AND `+condition+` ORDER BY seq`, args...)
	if err == nil {
		pending, err = s.catchUp(ctx, all)
	}
	place := map[string]int{}
	for _, each := range all {
		if _, met := place[each.person.ID]; !met {
			place[each.person.ID], learners = len(learners), append(learners, insights.Learner{Person: each.person})
		}
		l := &learners[place[each.person.ID]]
		l.Attempts, l.Runs = append(l.Attempts, each.Attempt), append(l.Runs, each.kinds)
	}
	return learners, pending, err
}

// byStudent leaves out the site's staff and a platform's, who have no place among their course's grades.
const byStudent = `u.role IN ('guest', 'user') AND (s.course_id = '' OR EXISTS (
	SELECT 1 FROM lti_grades g JOIN lti_activities a ON a.id = g.activity_id WHERE g.user_id = u.id AND a.course_id = s.course_id))`

// Own sums up the caller's submissions.
func (s *Service) Own(ctx context.Context, caller auth.Caller, lang string) (api.Insights, error) {
	learners, pending, err := s.learners(ctx, `user_id = ? AND `+store.InReach, caller.ID, caller.Course)
	if err != nil {
		return api.Insights{}, err
	}
	var own insights.Learner
	if len(learners) > 0 {
		own = learners[0]
	}
	sum, titles := s.Rule.Of(own.Attempts, own.Runs), s.titles(caller)
	sum.Pending = pending
	for i := range sum.Cards {
		s.Glossary.Name(&sum.Cards[i].MistakeKind, lang)
	}
	for i := range sum.Tasks {
		sum.Tasks[i].Title = titles[sum.Tasks[i].Key]
	}
	return sum, nil
}

// Class sums up the students' submissions to these problems, or to all that the caller teaches. Staff are no students.
// A platform's instructor teaches every problem of their course, and only there.
func (s *Service) Class(ctx context.Context, caller auth.Caller, problems []string, lang string) (api.ClassInsights, error) {
	for _, id := range problems {
		if _, err := s.Problems.Taught(caller, id); err != nil && !caller.Instructs() {
			return api.ClassInsights{}, err
		}
	}
	wholeCourse := caller.Instructs() && len(problems) == 0
	if len(problems) == 0 {
		problems = s.Problems.TaughtIDs(caller)
	}
	learners, pending, err := s.learners(ctx, byStudent+` AND `+store.InReach+` AND problem_id IN (
			SELECT value FROM json_each(?) UNION SELECT problem_id FROM lti_activities WHERE ? AND course_id = ?)`,
		caller.Course, store.JSON{Of: problems}, wholeCourse, caller.Course)
	if err != nil {
		return api.ClassInsights{}, err
	}
	class, titles := s.Rule.OfClass(learners), s.titles(caller)
	class.Pending = pending
	for i := range class.Mistakes {
		s.Glossary.Name(&class.Mistakes[i].MistakeKind, lang)
	}
	for i := range class.Tasks {
		class.Tasks[i].Title = titles[class.Tasks[i].Key]
	}
	return class, nil
}

// titles has those of the problems that the caller may see.
func (s *Service) titles(caller auth.Caller) map[string]string {
	titles := map[string]string{}
	for _, p := range s.Problems.List(caller) {
		titles[p.ID] = p.Title
	}
	return titles
}
