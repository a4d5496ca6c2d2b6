package submissions

import (
	"context"
	"sync"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// maxHeld is how many of one person's submissions can wait for a reviewer that is down without stopping the next.
const maxHeld = 20

// An admission is the room that an unfinished submission takes: its author's turn, and a place in the pool.
type admission struct {
	vacate, leave func()
}

func (a *admission) release() {
	a.vacate()
	a.leave()
}

// review returns the verdict of a submission that may not be judged, or nil. If the reviewer fails, the author gets
// their turn back, so that an outage does not cost them a deadline.
func (s *Service) review(work task, run *runs.Run, room *admission) *verdict.Verdict {
	if !work.reviewed {
		return nil
	}
	return s.Pool.Reviewed(s.Pool.Context(), run, func(ctx context.Context) *verdict.Verdict {
		return s.Review.Await(ctx, work.seq, sync.OnceFunc(func() {
			if vacate, err := s.occupy("held "+work.share, maxHeld); err == nil {
				room.vacate()
				room.vacate = vacate
			}
			run.Delay()
		}))
	})
}

// Release overrules a review. A submission that it held or rejected is then judged.
func (s *Service) Release(caller auth.Caller, reviewID string) (api.ReviewEntry, error) {
	if _, err := s.Pool.Health(); err != nil {
		return api.ReviewEntry{}, err
	}
	var reopened []task
	err := s.Review.Release(caller, reviewID, func(tx *store.Tx, seq int64) error {
		count, err := tx.Count(`UPDATE submissions SET status = '', rejected = 0 WHERE seq = ? AND rejected`, seq)
		if err != nil {
			return err
		}
		if count == 0 {
			return api.Conflict("being_rejected", "This submission's rejection is still being stored. Try again in a moment.")
		}
		reopened, err = loadTasks(tx, `seq = ?`, seq)
		return err
	})
	if err != nil {
		return api.ReviewEntry{}, err
	}
	s.resume(reopened)
	return s.Review.Find(reviewID)
}
