package submissions

import (
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	rejudgeBatch = 64
	// A submission that had no verdict yet when its rejudge was asked for is found by looking again.
	rejudgeRetry = 2 * time.Second
)

// RejudgeProblem asks for a new verdict on every submission to a problem that the caller teaches.
func (s *Service) RejudgeProblem(caller auth.Caller, problem string) (api.Rejudge, error) {
	if _, err := s.Problems.Taught(caller, problem); err != nil {
		return api.Rejudge{}, err
	}
	return s.requestRejudge(`problem_id = ? AND `+store.InReach, problem, caller.Course)
}

// RejudgeOne asks for a new verdict on one submission to a problem that the caller teaches.
func (s *Service) RejudgeOne(caller auth.Caller, id string) (api.Rejudge, error) {
	found, err := s.find(caller, id)
	if err != nil {
		return api.Rejudge{}, err
	}
	if _, err := s.Problems.Taught(caller, found.Problem); err != nil {
		return api.Rejudge{}, err
	}
	return s.requestRejudge(`id = ?`, id)
}

func (s *Service) requestRejudge(condition string, args ...any) (rejudge api.Rejudge, err error) {
	err = s.DB.Write(func(tx *store.Tx) (err error) {
		rejudge.Queued, err = tx.Count(`UPDATE submissions SET rejudge = rejudge + 1 WHERE NOT rejected AND `+condition, args...)
		return err
	})
	select {
	case s.rejudgeWanted <- struct{}{}:
	default:
	}
	return rejudge, err
}

// Rejudge serves requests for rejudges until the pool stops. They wait in the database,
// so that any number of them survive a restart and take no room from students.
func (s *Service) Rejudge() {
	for ctx := s.Pool.Context(); ctx.Err() == nil; {
		tasks, err := loadTasks(s.DB, `rejudge > 0 AND status != '' ORDER BY seq LIMIT ?`, rejudgeBatch)
		if err != nil {
			s.Log.Error("cannot read the submissions to rejudge", "error", err)
		}
		var batch errgroup.Group
		batch.SetLimit(2 * max(1, s.Pool.Load().Threads))
		for _, work := range tasks {
			batch.Go(func() error { s.rejudge(work); return nil })
		}
		_ = batch.Wait() // none fails
		if len(tasks) == 0 {
			select {
			case <-s.rejudgeWanted:
			case <-time.After(rejudgeRetry):
			case <-ctx.Done():
			}
		}
	}
}

func (s *Service) rejudge(work task) {
	work.share = work.problem
	if result, revision := s.judge(work, runs.New(work.id), queue.Rejudge); result.Status != verdict.Cancelled {
		s.recordEventually(work, revision, result, func() {})
	}
}
