package runs

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
	"github.com/tryout-judge/tryout/server/internal/review"
)

// Limits bound what one request may bring of its own.
type Limits struct {
	Tests int
	// Bytes bounds its tests or its stdin.
	Bytes int64
	// CPU bounds the time of all its tests together.
	CPU time.Duration
}

// A Service starts runs and finds them again.
type Service struct {
	pool     *Pool
	problems *catalog.Catalog
	review   *review.Service
	quota    *ratelimit.Quota
	limits   Limits
	registry registry
}

// NewService makes a Service.
func NewService(pool *Pool, problems *catalog.Catalog, reviews *review.Service, quota *ratelimit.Quota, limits Limits) *Service {
	return &Service{
		pool: pool, problems: problems, review: reviews, quota: quota, limits: limits, registry: registry{handles: map[string]*Handle{}},
	}
}

// Start queues a run. One from a socket takes live input unless it brings its own, and needs to be attached to.
func (s *Service) Start(caller auth.Caller, request api.RunRequest, fromSocket bool) (*Handle, error) {
	// An answer and a comparison may leave these unread, and a run keeps them.
	if max(len(request.Language), len(request.Test)) > maxName {
		return nil, api.Invalid("invalid_request", "The name of a language or a test has at most %d bytes.", maxName)
	}
	if compares(request) {
		return s.startComparison(caller, request, fromSocket)
	}
	job, full, err := s.jobFor(caller, request)
	if err != nil {
		return nil, err
	}
	if err := s.pool.Check(job); err != nil {
		return nil, err
	}
	var input *liveInput
	if job.Terminal = fromSocket && job.Problem == nil; job.Terminal && request.Stdin == nil {
		input = newLiveInput()
		job.Live = input
	}
	return s.launch(caller, request, launch{
		size: SizeOf(request.Source) + inputSize(request), full: full, tethered: fromSocket, input: input,
		work: func(ctx context.Context, run *Run, ticket queue.Ticket) verdict.Verdict {
			return s.pool.Judge(ctx, run, ticket, job, func() {})
		},
	})
}

// A launch is a request that has been checked.
type launch struct {
	size           int64
	full, tethered bool
	origin         Origin
	input          *liveInput // nil unless it takes typed input
	work           func(context.Context, *Run, queue.Ticket) verdict.Verdict
}

func (s *Service) launch(caller auth.Caller, request api.RunRequest, l launch) (*Handle, error) {
	subject, err := s.review.Subject(caller, programsOf(request)...)
	if err != nil {
		return nil, err
	}
	l.origin = originOf(request)
	leaves, err := s.reserve(caller, l.size)
	if err != nil {
		return nil, err
	}
	return s.begin(caller, leaves[0], subject, l), nil
}

// begin is the one way by which a run starts. subject is nil only if review.Service says that it needs no review.
func (s *Service) begin(caller auth.Caller, leave func(), subject *review.Subject, l launch) *Handle {
	run := New(rand.Text())
	run.bytes += SizeOf(l.origin.Source)
	if subject != nil {
		run.Hold()
		l = s.screened(l, subject)
	}
	parent := s.pool.liveWork
	if l.input == nil {
		parent, l.input = s.pool.work, newLiveInput()
		l.input.close()
	}
	ctx, cancel := context.WithCancel(parent)
	handle := &Handle{View: run.View(l.full), cancel: cancel, input: l.input, tethered: l.tethered, origin: l.origin}
	s.registry.add(handle)
	go func() {
		defer cancel()
		result := l.work(ctx, run, queue.Ticket{Class: queue.Run, Share: caller.Share()})
		l.input.discard()
		leave()
		run.Finish(result)
		s.registry.retire(run)
	}()
	return handle
}

// Find returns the run with this ID.
func (s *Service) Find(id string) (*Handle, error) {
	if handle := s.registry.find(id); handle != nil {
		return handle, nil
	}
	return nil, api.NotFound("run_not_found", "There is no such run. Runs are kept for up to %.0f minutes.", keepFor.Minutes())
}
