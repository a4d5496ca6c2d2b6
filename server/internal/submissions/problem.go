package submissions

import (
	"errors"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/runs"
)

const retryWorker = 2 * time.Second

// problem waits for a worker if the problem needs one to derive its time limit, as it may just after a restart.
func (s *Service) problem(entry catalog.Entry, run *runs.Run) (*problems.Problem, error) {
	p, err := s.Problems.Problem(entry)
	if errors.Is(err, queue.ErrNoWorker) {
		run.NoWorker(true)
		defer run.NoWorker(false)
	}
	for stopping := s.Pool.Context(); errors.Is(err, queue.ErrNoWorker); p, err = s.Problems.Problem(entry) {
		select {
		case <-time.After(retryWorker):
		case <-stopping.Done():
			return nil, stopping.Err()
		}
	}
	return p, err
}
