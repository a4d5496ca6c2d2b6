package runs

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/compare"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/queue"
)

const (
	maxContenders = 8
	// progressSteps is how many messages tell of a comparison's progress, at most.
	progressSteps = 100
)

// A comparison is a request in the mode bench or microbench, ready to run.
type comparison struct {
	solutions []compare.Solution
	options   compare.Options
	size      int64
	full      bool
}

func compares(r api.RunRequest) bool { return r.Mode == api.ModeBench || r.Mode == api.ModeMicrobench }

func (s *Service) startComparison(caller auth.Caller, request api.RunRequest, fromSocket bool) (*Handle, error) {
	c, err := s.comparisonFor(caller, request)
	if err != nil {
		return nil, err
	}
	return s.launch(caller, request, launch{
		size: c.size, full: c.full, tethered: fromSocket,
		work: func(ctx context.Context, run *Run, ticket queue.Ticket) verdict.Verdict {
			return s.pool.compare(ctx, run, ticket, c)
		},
	})
}

func (s *Service) comparisonFor(caller auth.Caller, request api.RunRequest) (c comparison, err error) {
	contenders := request.Solutions
	if request.Code != "" || len(request.Files) > 0 || request.Answer != nil || len(contenders) == 0 {
		contenders = slices.Insert(contenders, 0, api.Contender{Source: request.Source})
	}
	switch {
	case len(contenders) > maxContenders:
		return c, api.TooLarge("too_many_solutions", "The request has %d solutions, and the limit is %d.", len(contenders), maxContenders)
	case request.Problem == "" && len(request.Tests) == 0:
		return c, api.Invalid("invalid_request", "Solutions are compared on tests: give tests or a problem.")
	}
	if c.options, err = s.compareOptions(request); err != nil {
		return c, err
	}
	c.size = inputSize(request)
	for i, contender := range contenders {
		name := cmp.Or(contender.Name, strconv.Itoa(i+1))
		if contender.Answer != nil || len(name) > maxName {
			return c, api.Invalid("invalid_request", "Solution %d must be a program, with a name of at most %d bytes.", i+1, maxName)
		}
		one := request
		one.Source = contender.Source
		one.Language = cmp.Or(one.Language, request.Language)
		var job judge.Job
		if job, c.full, err = s.jobFor(caller, one); err != nil {
			return c, err
		}
		if err := s.pool.Check(job); err != nil {
			return c, err
		}
		l, err := s.problems.Languages().Find(job.Language)
		if err != nil {
			return c, err
		}
		job.Language = l.ID
		c.solutions = append(c.solutions, compare.Solution{Name: name, Job: job, Reference: contender.Reference})
		c.size += SizeOf(contender.Source)
	}
	return c, nil
}

func (s *Service) compareOptions(request api.RunRequest) (compare.Options, error) {
	options := compare.Defaults()
	options.Micro, options.Budget = request.Mode == api.ModeMicrobench, s.limits.CPU
	if params := request.Params; params != nil {
		options.Repeats, options.Number = *cmp.Or(params.Repeats, &options.Repeats), *cmp.Or(params.Number, &options.Number)
	}
	if err := options.Validate(); err != nil {
		return options, api.Invalid("invalid_request", "In params, %v.", err)
	}
	return options, nil
}

// compare takes each of a comparison's jobs through the queue, so others get their turns in between.
func (p *Pool) compare(ctx context.Context, run *Run, ticket queue.Ticket, c comparison) verdict.Verdict {
	return p.follow(run, ticket, func(ticket queue.Ticket, begun func()) verdict.Verdict {
		c.options.Progress = run.advanced
		return compare.Run(ctx, func(ctx context.Context, job judge.Job) verdict.Verdict {
			if ticket.Waiting != nil {
				job.Observer.Compiling = func() { begun(); run.compiling() }
			}
			v := p.queue.Run(ctx, ticket, job)
			ticket.Waiting = nil // only the first job is pending
			return v
		}, c.solutions, c.options)
	})
}

func (r *Run) advanced(done, total int) {
	r.mu.Lock()
	last := r.state.Progress
	r.mu.Unlock()
	if total == last.Total && done*progressSteps/total == last.Done*progressSteps/total {
		return
	}
	r.record(api.ServerMessage{Type: api.ServerStatus, Status: api.PhaseRunning, Done: done, Total: total}, func() {
		r.state.Status, r.state.Progress = api.RunRunning, api.Progress{Done: done, Total: total}
	})
}
