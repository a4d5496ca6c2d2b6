package dispatch

import (
	"context"
	"errors"
	"net/http"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
)

// Calibrate derives a time limit on the workers, where it will apply. It passes over solutions that none can run,
// as one machine does. The error wraps queue.ErrNoWorker if another worker might have given a limit.
func (q *Queue) Calibrate(ctx context.Context, p *problems.Problem) (*problems.Problem, error) {
	var unserved error
	deserted := false
	calibrated, err := q.judge.CalibrateVia(ctx, func(ctx context.Context, job judge.Job) verdict.Verdict {
		v, err := q.run(ctx, queue.Ticket{Class: queue.Submission, Share: "problem " + p.ID}, job)
		if errors.Is(err, queue.ErrNoWorker) {
			// With no worker at all, a solution that was passed over says nothing of what they can run.
			unserved, deserted = err, deserted || !q.roster.serves(link.Route{})
		}
		return conclude(v, err)
	}, p)
	if unserved != nil && (err != nil || deserted) {
		return nil, errors.Join(unserved, api.Refuse(http.StatusServiceUnavailable, "no_worker",
			"This problem takes its time limit from its solutions, and %v.", unserved))
	}
	return calibrated, err
}
