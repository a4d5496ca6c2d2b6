package runs

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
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
	quota    *ratelimit.Quota
	limits   Limits
	registry registry
}

// NewService makes a Service.
func NewService(pool *Pool, problems *catalog.Catalog, quota *ratelimit.Quota, limits Limits) *Service {
	return &Service{
		pool: pool, problems: problems, quota: quota, limits: limits, registry: registry{handles: map[string]*Handle{}},
	}
}

// Start queues a run. One from a socket takes live input unless it brings its own, and needs to be attached to.
func (s *Service) Start(caller auth.Caller, request api.RunRequest, fromSocket bool) (*Handle, error) {
	job, full, err := s.jobFor(caller, request)
	if err != nil {
		return nil, err
	}
	if err := s.pool.Check(job); err != nil {
		return nil, err
	}
	if err := s.quota.Take(caller); err != nil {
		return nil, err
	}
	leave, err := s.pool.Admit(SizeOf(request.Source) + inputSize(request))
	if err != nil {
		s.quota.Refund(caller)
		return nil, err
	}

	run, input, parent := New(rand.Text()), newLiveInput(), s.pool.work
	job.Terminal = fromSocket && job.Problem == nil
	if job.Terminal && request.Stdin == nil {
		job.Live, parent = input, s.pool.liveWork
	} else {
		input.close()
	}
	ctx, cancel := context.WithCancel(parent)
	handle := &Handle{View: run.View(full), cancel: cancel, input: input, tethered: fromSocket}
	s.registry.add(handle)
	go func() {
		defer cancel()
		result := s.pool.Judge(ctx, run, queue.Ticket{Class: queue.Run, Share: caller.Share()}, job, func() {})
		input.discard()
		leave()
		run.Finish(result)
		s.registry.retire(run)
	}()
	return handle, nil
}

// Find returns the run with this ID.
func (s *Service) Find(id string) (*Handle, error) {
	if handle := s.registry.find(id); handle != nil {
		return handle, nil
	}
	return nil, api.NotFound("run_not_found", "There is no such run. Runs are kept for up to %.0f minutes.", keepFor.Minutes())
}
