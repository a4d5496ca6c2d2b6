package submissions

import (
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const selectRows = `SELECT ` + auth.PersonColumns + `, s.seq, s.unlisted, coalesce(s.judgement_id, 0), s.id, s.problem_id, s.language,
		s.created_at, s.revision, s.rejudge > 0, s.status, s.score, s.max_score, s.passed, s.total, s.time_ms, s.memory_kb,
		iif(s.rejected, 'rejected', iif(s.status = '' AND EXISTS (SELECT 1 FROM reviews WHERE submission = s.seq AND outcome = 'held'), 'held', ''))
		FROM submissions s CROSS JOIN users u ON u.id = s.user_id `

type row struct {
	api.SubmissionSummary
	seq, judgement int64
	unlisted       bool
	// full says that the caller teaches the problem.
	full bool
}

func rowFields(r *row) []any {
	return append(auth.PersonFields(&r.User), &r.seq, &r.unlisted, &r.judgement, &r.RunID, &r.Problem, &r.Language,
		store.Time(&r.CreatedAt), &r.Revision, &r.Rejudging, &r.Verdict, &r.Score, &r.MaxScore, &r.Passed, &r.Total,
		&r.TimeMS, &r.MemoryKB, &r.Review)
}

// find returns a submission that the caller may see: their own, or one to a problem or in a course that they teach.
func (s *Service) find(caller auth.Caller, id string) (row, error) {
	missing := api.NotFound("submission_not_found", "There is no such submission, or it is someone else's.")
	found, err := store.One(s.DB, rowFields, selectRows+`WHERE s.id = ? AND `+store.InReach, id, caller.Course)
	if err != nil {
		return row{}, store.OrMissing(err, missing)
	}
	found.full = s.Problems.Entry(found.Problem).TaughtBy(caller)
	if !found.full && !caller.Instructs() && !found.unlisted && found.User.ID != caller.ID {
		return row{}, missing
	}
	return found, nil
}

// Find returns a submission that the caller may see, finished or not.
func (s *Service) Find(caller auth.Caller, id string) (Receipt, error) {
	// In this order, a submission that is no longer tracked has its verdict in the row.
	run := s.tracked(id)
	found, err := s.find(caller, id)
	if err != nil {
		return Receipt{}, err
	}
	if run == nil {
		result, err := store.One(s.DB, store.JSONColumn[verdict.Verdict], `SELECT verdict FROM judgements WHERE id = ?`, found.judgement)
		if err != nil {
			return Receipt{}, err
		}
		run = runs.Finished(id, result)
	}
	return Receipt{run.View(found.full), api.Submission{
		Problem: found.Problem, Language: found.Language, User: found.User, CreatedAt: found.CreatedAt,
		Revision: found.Revision, Rejudging: found.Rejudging,
	}}, nil
}

// Source returns what was handed in.
func (s *Service) Source(caller auth.Caller, id string) (api.Source, error) {
	found, err := s.find(caller, id)
	if err != nil {
		return api.Source{}, err
	}
	return s.source(found.seq)
}

func (s *Service) source(seq int64) (api.Source, error) {
	return store.One(s.DB, store.JSONColumn[api.Source], `SELECT source FROM sources WHERE submission = ?`, seq)
}

// Judgements returns every verdict that a submission has had.
func (s *Service) Judgements(caller auth.Caller, id string) (api.Judgements, error) {
	found, err := s.find(caller, id)
	if err != nil {
		return api.Judgements{}, err
	}
	history, err := store.All(s.DB, func(j *api.Judgement) []any {
		return []any{&j.Revision, store.Time(&j.JudgedAt), store.JSON{Of: &j.Result}}
	}, `SELECT revision, judged_at, verdict FROM judgements WHERE submission = ? ORDER BY id`, found.seq)
	for i := 0; i < len(history) && !found.full; i++ {
		history[i].Result = history[i].Result.ForStudent()
	}
	return api.Judgements{Judgements: history}, err
}
