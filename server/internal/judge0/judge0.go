// Package judge0 translates Judge0 CE's API to runs, so that an application written for it changes only its address.
// It decides nothing about a program: it makes a job of each submission, and names the Verdict in Judge0's terms.
package judge0

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/languages"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	// maxBatch is Judge0's own limit.
	maxBatch = 20
	// maxBatchUnpacked is how many times one submission's input the archives of a batch may unpack to.
	maxBatchUnpacked = 4
)

// Options are what a Service works with.
type Options struct {
	DB        *store.DB
	Runs      *runs.Service
	Pool      *runs.Pool
	Languages *languages.Service
	Catalog   *language.Catalog
	Log       *slog.Logger

	Limits judge.Settings
	// MaxInput bounds the stdin, expected output and unpacked files of one submission together.
	MaxInput      int64
	RunsPerMinute int
	CallbackHosts []string
	// Finished submissions are kept for KeepTime, while all together fit in KeepBytes.
	KeepTime  time.Duration
	KeepBytes int64
}

// A Service takes submissions and finds them again: in memory until they are stored, and then in the database.
type Service struct {
	options   Options
	shelf     *shelf
	callbacks *callbacks
	following sync.WaitGroup

	mu   sync.Mutex
	live map[string]*live
}

// A live submission has not been stored yet.
type live struct {
	submission
	run *runs.Handle
	// settled gives the submission with its outcome, once the run is done.
	settled func() submission
	// stored is closed once it is live no longer.
	stored chan struct{}
}

// New makes a Service.
func New(options Options) (*Service, error) {
	callbacks, err := newCallbacks(options.CallbackHosts)
	if err != nil {
		return nil, err
	}
	shelf := &shelf{db: options.DB, keepTime: options.KeepTime, keepBytes: options.KeepBytes}
	s := &Service{options: options, shelf: shelf, callbacks: callbacks, live: map[string]*live{}}
	if err := shelf.sweep(); err != nil {
		return nil, err
	}
	return s, s.resumeCallbacks()
}

// Close waits until what has run is stored, and gives callbacks until ctx ends. No submission may follow it.
func (s *Service) Close(ctx context.Context) {
	defer s.callbacks.stop()
	defer context.AfterFunc(ctx, s.callbacks.stop)()
	s.following.Wait()
}

// Submit queues one submission and gives its token or, if the parameters say to wait, its result.
// The error is Faults if the submission itself is wrong.
func (s *Service) Submit(ctx context.Context, caller auth.Caller, params Params) (Reply, error) {
	view, err := ViewOf(params)
	if err != nil {
		return nil, err
	}
	order, faults := s.read(params, view.base64)
	if len(faults) > 0 {
		return nil, faults
	}
	// One that is waited for shows its token only with its result.
	started, err := s.start(caller, !params.flag("wait") || order.CallbackURL != "", order)
	if err != nil {
		return nil, err
	}
	l := started[0]
	if !params.flag("wait") {
		return Reply{"token": l.Token}, nil
	}
	if l.CallbackURL == "" {
		defer context.AfterFunc(ctx, l.run.Cancel)() // no one else will hear of it
	}
	select {
	case <-l.run.Done():
	case <-ctx.Done():
		return Reply{"token": l.Token}, nil
	}
	reply, err := view.reply(l.settled())
	if err != nil {
		return Reply{"token": l.Token, "error": err.Error()}, nil
	}
	return reply, nil
}

// SubmitBatch gives a token or Faults for each submission. The sound ones are all queued, or the batch is refused.
func (s *Service) SubmitBatch(caller auth.Caller, batch Batch, params Params) (replies []any, queued int, err error) {
	if err := checkBatchSize(len(batch.Submissions), s.batchLimit()); err != nil {
		return nil, 0, err
	}
	var orders []order
	var unpacked int64
	for _, fields := range batch.Submissions {
		order, faults := s.read(fields, params.flag("base64_encoded"))
		if unpacked += order.unpacked; unpacked > maxBatchUnpacked*s.options.MaxInput {
			return nil, 0, api.TooLarge("input_too_large", "the additional files of a batch may unpack to %d MiB", maxBatchUnpacked*s.options.MaxInput>>20)
		}
		if len(faults) > 0 {
			replies = append(replies, faults)
			continue
		}
		orders, replies = append(orders, order), append(replies, Reply{"token": order.Token})
	}
	_, err = s.start(caller, true, orders...)
	return replies, len(orders), err
}

// batchLimit leaves out the batches that the rate limit could never let through.
func (s *Service) batchLimit() int {
	return min(maxBatch, s.options.RunsPerMinute)
}

func checkBatchSize(size, limit int) error {
	switch {
	case size == 0:
		return api.Invalid("invalid_request", "there should be at least one submission in a batch")
	case size > limit:
		return api.Invalid("invalid_request", "number of submissions in a batch should be less than or equal to %d", limit)
	}
	return nil
}

// start queues orders. If they are to be durable, it stores each as interrupted, which is what a crash then leaves.
func (s *Service) start(caller auth.Caller, durable bool, orders ...order) ([]*live, error) {
	jobs := make([]judge.Job, len(orders))
	for i, order := range orders {
		if order.CallbackURL != "" && s.callbacks.backedUp() {
			return nil, api.TooMany(callbackTimeout, "too_many_runs", "Too many callbacks are waiting.")
		}
		jobs[i] = order.job
	}
	handles, err := s.options.Runs.StartJobs(caller, jobs...)
	if err != nil {
		return nil, err
	}
	started, interrupted := make([]*live, len(orders)), make([]submission, len(orders))
	s.mu.Lock()
	for i, order := range orders {
		l := &live{submission: order.submission, run: handles[i], stored: make(chan struct{})}
		l.Owner, l.CreatedAt = caller.Share(), time.Now()
		l.settled = sync.OnceValue(func() submission { return l.finished(*l.run.State().Result) })
		started[i], s.live[l.Token] = l, l
		interrupted[i] = l.finished(verdict.Verdict{Status: verdict.Cancelled})
	}
	s.mu.Unlock()
	if durable && len(orders) > 0 {
		s.store(interrupted...)
	}
	for _, l := range started {
		s.following.Go(func() { s.follow(l) })
	}
	return started, nil
}

// store only logs a failure, since runs go on when the disk is full.
func (s *Service) store(finished ...submission) {
	if err := s.shelf.put(finished...); err != nil {
		s.options.Log.Error("a Judge0 submission could not be stored", "error", err)
	}
}

func (s *Service) follow(l *live) {
	<-l.run.Done()
	finished := l.settled()
	s.store(finished)
	s.mu.Lock()
	delete(s.live, l.Token)
	s.mu.Unlock()
	close(l.stored)
	if finished.CallbackURL != "" {
		// Only these stay in memory while the callback waits its turn.
		token, address := finished.Token, finished.CallbackURL
		s.following.Go(func() { s.callBack(token, address) })
	}
}

// now is the submission as it stands. Whatever holds a run back before it gets a core counts as the queue.
func (l *live) now() submission {
	current := l.submission
	switch state := l.run.State(); {
	case state.Result != nil:
		return l.settled()
	case state.Status == api.RunRunning:
		current.Status = processing
	default:
		current.Status = inQueue
	}
	return current
}
