package workbench

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/submissions"
)

// impactPage is small, so that the author sees progress and no request outlasts a proxy's patience.
const impactPage = 16

// Impact judges a page of submissions by the draft, and stores nothing. It runs the programs again, because
// a stored verdict lacks the outputs of skipped and new tests and the ends of long ones.
func (s *Service) Impact(ctx context.Context, caller auth.Caller, id string, request api.ImpactRequest) (api.Impact, error) {
	return onBench(ctx, s, caller, id, request.Draft, func(ctx context.Context, b bench) (api.Impact, error) {
		page, err := s.Submissions.List(caller, submissions.Filter{Problem: id, After: request.After, Limit: impactPage})
		if err != nil {
			return api.Impact{}, err
		}
		judged := slices.DeleteFunc(page.Submissions, func(s api.SubmissionSummary) bool { return s.Verdict == "" || s.Review == api.ReviewRejected })
		b.ticket.Class = queue.Rejudge // students go first
		changes := make([]api.VerdictChange, len(judged))
		var running errgroup.Group
		running.SetLimit(s.parallelism())
		for i, submission := range judged {
			running.Go(func() error {
				source, err := s.Submissions.Source(caller, submission.RunID)
				if err != nil {
					return err
				}
				job, err := runs.JobOf(source)
				if err != nil {
					return err
				}
				job.Problem = b.problem
				v := b.Run(ctx, job)
				changes[i] = api.VerdictChange{Submission: submission, Status: v.Status, Score: v.Score, MaxScore: v.MaxScore}
				return nil
			})
		}
		err = running.Wait()
		changes = slices.DeleteFunc(changes, func(c api.VerdictChange) bool {
			return c.Status == c.Submission.Verdict && c.Score == c.Submission.Score && c.MaxScore == c.Submission.MaxScore
		})
		return api.Impact{Judged: len(judged), Changes: changes, Next: page.Next}, err
	})
}
