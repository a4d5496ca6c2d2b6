// Package workbench answers an author's questions about an edit that is not saved yet. It changes nothing.
// Only a problem's teachers reach it, and all that it runs waits in the server's queue.
package workbench

import (
	"cmp"
	"context"
	"io/fs"
	"net/http"
	"slices"
	"sync"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/store"
	"github.com/tryout-judge/tryout/server/internal/submissions"
)

// requestsPerMinute leaves room for an editor that asks at every pause in typing.
const requestsPerMinute = 600

// Options are what a Service works with.
type Options struct {
	DB          *store.DB
	Problems    *catalog.Catalog
	Submissions *submissions.Service
	Pool        *runs.Pool
	// MaxFiles bounds the files that one edit may name.
	MaxFiles int
}

// A Service is the workbench.
type Service struct {
	Options
	quota *ratelimit.Quota
	// graded maps a problem's ID and a course to the *caseStatuses of their last gradebook.
	graded sync.Map
}

// New makes a Service.
func New(options Options) *Service {
	return &Service{Options: options, quota: ratelimit.NewQuota("workbench requests", requestsPerMinute, 1)}
}

// parallelism is how many of one request's jobs wait in the queue at once.
func (s *Service) parallelism() int { return max(1, s.Pool.Load().Threads) }

// A bench is a draft that has been read, with the right to run code.
type bench struct {
	turn
	files   fs.FS
	problem *problems.Problem
}

// onBench reads a draft and lends it to work.
func onBench[Out any](
	ctx context.Context, s *Service, caller auth.Caller, id string, draft api.Edit, work func(context.Context, bench) (Out, error),
) (out Out, err error) {
	files, err := s.draftFiles(caller, id, draft)
	if err != nil {
		return out, err
	}
	size := 0
	for _, file := range draft.Write {
		size += len(file.Content) + len(file.Data)
	}
	return inTurn(ctx, s, caller, int64(size), func(ctx context.Context, t turn) (Out, error) {
		p, err := formats.Read(files, id)
		if err != nil {
			return out, api.Invalid("invalid_problem", "%v", err)
		}
		if p.Calibration != nil { // deriving the limit anew would run every solution at each keystroke
			saved, err := s.Problems.Problem(s.Problems.Entry(id))
			if err != nil {
				return out, err
			}
			p.Limits.Time = saved.Limits.Time
		}
		return work(ctx, bench{t, files, p})
	})
}

// A turn runs jobs in the queue on one person's behalf.
type turn struct {
	pool   *runs.Pool
	ticket queue.Ticket
}

func (t turn) Check(job judge.Job) error { return t.pool.Check(job) }

func (t turn) Run(ctx context.Context, job judge.Job) verdict.Verdict {
	return t.pool.Aside(ctx, t.ticket, job)
}

// inTurn admits a request that holds size bytes. What was cut short is never given as an answer.
func inTurn[Out any](
	ctx context.Context, s *Service, caller auth.Caller, size int64, work func(context.Context, turn) (Out, error),
) (out Out, err error) {
	if err := s.quota.Take(caller); err != nil {
		return out, err
	}
	leave, err := s.Pool.Admit(size)
	if err != nil {
		return out, err
	}
	defer leave()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.Pool.Context(), cancel)()

	out, err = work(ctx, turn{s.Pool, queue.Ticket{Class: queue.Run, Share: caller.Share()}})
	if ctx.Err() != nil {
		return out, api.Refuse(http.StatusServiceUnavailable, "cancelled", "The work was stopped before it ended. Try again.")
	}
	return out, err
}

func (b bench) solution(path string) (problems.Solution, error) {
	i := slices.IndexFunc(b.problem.Solutions, func(s problems.Solution) bool { return s.Path == path })
	if i < 0 {
		return problems.Solution{}, api.NotFound("solution_not_found", "The problem has no solution %.200q.", path)
	}
	return b.problem.Solutions[i], nil
}

// unscored returns the problem with only these tests, every one of which runs and is worth the same.
func (b bench) unscored(tests ...problems.Test) *problems.Problem {
	flat := *b.problem
	flat.Tests, flat.Groups, flat.Scoring = slices.Clone(tests), nil, problems.Scoring{}
	for i := range flat.Tests {
		flat.Tests[i].Group, flat.Tests[i].Points = "", nil
	}
	return &flat
}

// explanation says why a verdict has no cases.
func explanation(v verdict.Verdict) string {
	return cmp.Or(v.Message, v.CompileOutput, string(v.Status))
}
