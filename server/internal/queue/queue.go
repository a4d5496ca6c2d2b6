// Package queue decides whose work runs next.
package queue

import (
	"context"
	"errors"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// A Queue takes jobs to a judge. It is all that the rest of the server knows of where code runs.
type Queue interface {
	// Check returns a *judge.Refusal for a job that Run would not take.
	Check(job judge.Job) error
	// Run waits for the job's turn and judges it. If ctx ends first, the Verdict is CANCELLED.
	Run(ctx context.Context, ticket Ticket, job judge.Job) verdict.Verdict
	Load() Load
}

// ErrNoWorker marks a failure that a worker's connecting may mend.
var ErrNoWorker = errors.New("no connected worker can run")

// Class says how urgent a job is.
type Class string

// Someone is waiting for a run or a submission. A rejudge gets only the cores that they leave idle.
const (
	Run        Class = "run"
	Submission Class = "submission"
	Rejudge    Class = "rejudge"
)

// A Ticket is a job's claim on the queue.
type Ticket struct {
	Class Class
	// Share says whose job it is. Shares take turns, however many jobs each has.
	Share string
	// Waiting, if not nil, hears the job's place from 1 when it has to wait to begin, and whenever that changes.
	Waiting func(place int)
	// NoWorker hears true when no connected worker can run the job, which then waits, and false when one can again.
	// If it is nil, nobody could be told why nothing happens, and such a job ends as SE.
	NoWorker func(missing bool)
}

// Load is how busy a Queue is. Waiting counts the jobs that have not begun.
type Load struct {
	Threads, Busy, Waiting int
}
