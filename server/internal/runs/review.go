package runs

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/review"
)

// programsOf lists all in a request that will be executed.
func programsOf(request api.RunRequest) []api.Source {
	programs := []api.Source{request.Source}
	for _, contender := range request.Solutions {
		contender.Language = cmp.Or(contender.Language, request.Language)
		programs = append(programs, contender.Source)
	}
	if checker := request.Checker; checker != nil {
		programs = append(programs, api.Source{Language: checker.Language, Code: checker.Code})
	}
	return programs
}

// subjectsOf takes a job's supplied files and compiler flags for parts of its program: it may import the one, and the other can define code.
func (s *Service) subjectsOf(caller auth.Caller, jobs []judge.Job) (subjects []*review.Subject, err error) {
	subjects = make([]*review.Subject, len(jobs))
	if !s.review.Covers(caller) {
		return subjects, nil
	}
	for i, job := range jobs {
		program, files := api.Source{Language: job.Language}, slices.Clone(job.Files)
		if job.Problem != nil {
			for _, supplied := range job.Problem.Supplied {
				files = append(files, supplied.File)
			}
		}
		for _, file := range files {
			content, err := file.Content.ReadAll()
			if err != nil {
				return nil, err
			}
			program.Files = append(program.Files, api.File{Name: file.Name, Content: string(content)})
		}
		if flags := job.Command.Flags; len(flags) > 0 {
			program.Files = append(program.Files, api.File{Name: "compiler flags", Content: strings.Join(flags, " ")})
		}
		if subjects[i], err = s.review.Subject(caller, program); err != nil {
			return nil, err
		}
	}
	return subjects, nil
}

// screened puts a launch's work behind the review of its subject.
func (s *Service) screened(l launch, subject *review.Subject) launch {
	work := l.work
	l.work = func(ctx context.Context, run *Run, ticket queue.Ticket) verdict.Verdict {
		if refusal := s.pool.Reviewed(ctx, run, func(ctx context.Context) *verdict.Verdict {
			return s.review.Screen(ctx, subject)
		}); refusal != nil {
			return *refusal
		}
		return work(ctx, run, ticket)
	}
	return l
}

// Hold marks a job as waiting for review. Call it before anyone is told of the job, and then Pool.Reviewed.
func (r *Run) Hold() {
	r.record(api.ServerMessage{Type: api.ServerStatus, Status: api.PhasePendingReview}, func() { r.state.Status = api.RunPendingReview })
}

// Delay says that the job's review has failed, and will be tried again.
func (r *Run) Delay() {
	r.record(api.ServerMessage{Type: api.ServerStatus, Status: api.PhasePendingReview, Delayed: true}, func() {})
}

// Reviewed returns the verdict of a job that review keeps from running, or nil. The job holds no core meanwhile,
// and a drain waits for it no longer than for typed input.
func (p *Pool) Reviewed(ctx context.Context, run *Run, review func(context.Context) *verdict.Verdict) *verdict.Verdict {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.liveWork, cancel)()
	refusal := review(ctx)
	if refusal == nil {
		run.record(api.ServerMessage{Type: api.ServerStatus, Status: api.PhasePending}, func() { run.state.Status = api.RunQueued })
	}
	return refusal
}
