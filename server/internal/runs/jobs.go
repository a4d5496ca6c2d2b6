package runs

import (
	"context"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/queue"
)

// StartJobs queues every job as a run of its own, or none of them. It is for other services' protocols,
// whose jobs hold nothing but what the caller brought.
func (s *Service) StartJobs(caller auth.Caller, jobs ...judge.Job) ([]*Handle, error) {
	sizes := make([]int64, len(jobs))
	for i, job := range jobs {
		if err := s.pool.Check(job); err != nil {
			return nil, err
		}
		sizes[i] = heldBy(job)
	}
	subjects, err := s.subjectsOf(caller, jobs)
	if err != nil {
		return nil, err
	}
	leaves, err := s.reserve(caller, sizes...)
	if err != nil {
		return nil, err
	}
	handles := make([]*Handle, len(jobs))
	for i, job := range jobs {
		handles[i] = s.begin(caller, leaves[i], subjects[i], launch{
			full: true,
			work: func(ctx context.Context, run *Run, ticket queue.Ticket) verdict.Verdict {
				return s.pool.Judge(ctx, run, ticket, job, func() {})
			},
		})
	}
	return handles, nil
}

// reserve charges the caller and makes room in the pool for a run of each size, or for none.
func (s *Service) reserve(caller auth.Caller, sizes ...int64) (leaves []func(), err error) {
	if err := s.quota.TakeAll(caller, len(sizes)); err != nil {
		return nil, err
	}
	for _, size := range sizes {
		leave, err := s.pool.Admit(size)
		if err != nil {
			for _, leave := range leaves {
				leave()
			}
			s.quota.RefundAll(caller, len(sizes))
			return nil, err
		}
		leaves = append(leaves, leave)
	}
	return leaves, nil
}

func heldBy(job judge.Job) (size int64) {
	add := func(blobs ...*sandbox.Blob) {
		for _, blob := range blobs {
			size += blob.Size()
		}
	}
	for _, file := range job.Files {
		add(file.Content)
	}
	if job.Problem != nil {
		for _, test := range job.Problem.Tests {
			add(test.Input, test.Expected)
		}
		for _, file := range job.Problem.Supplied {
			add(file.Content)
		}
	}
	return size
}
