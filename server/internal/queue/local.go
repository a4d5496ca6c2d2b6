package queue

import (
	"context"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// Local is the Queue of a judge in this process. It schedules single tests, not whole jobs,
// so a free run waits for one test to end and not for a class's submissions.
type Local struct {
	judge *judge.Judge
	cores *Scheduler
}

// NewLocal shares out the judge's threads.
func NewLocal(j *judge.Judge) *Local {
	return &Local{judge: j, cores: NewScheduler(j.Settings().Threads)}
}

// Check implements Queue.
func (l *Local) Check(job judge.Job) error { return l.judge.Check(job) }

// Run implements Queue.
func (l *Local) Run(ctx context.Context, ticket Ticket, job judge.Job) verdict.Verdict {
	claim := l.cores.Enter(ticket)
	defer claim.Leave()
	job.Cores = claim
	return l.judge.Run(ctx, job)
}

// Load implements Queue.
func (l *Local) Load() Load { return l.cores.Load() }
