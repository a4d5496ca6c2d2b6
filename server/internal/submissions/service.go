// Package submissions stores solutions before it acknowledges them, and sees that each gets a verdict
// whatever happens to the server.
package submissions

import (
	"log/slog"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
	"github.com/tryout-judge/tryout/server/internal/review"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// Options are what a Service works with.
type Options struct {
	DB       *store.DB
	Auth     *auth.Service
	Problems *catalog.Catalog
	Pool     *runs.Pool
	Review   *review.Service
	Quota    *ratelimit.Quota
	// GuestsPerAddress is how many people the visitors with no token at one address are taken for.
	GuestsPerAddress int
	// OnWorkers says that submissions run on other machines, where they cannot bring the server down.
	OnWorkers bool
	Log       *slog.Logger
}

// A Service takes submissions and answers questions about them.
type Service struct {
	Options
	rejudgeWanted chan struct{}
	// alone is held by a submission on its last try, so that if it does bring the server down, it is blamed alone.
	alone sync.Mutex

	mu         sync.Mutex
	live       map[string]*runs.Run // by ID, until the verdict is stored
	unfinished map[string]int       // by person
}

// New makes a Service. Call Resume and Rejudge once.
func New(options Options) *Service {
	return &Service{
		Options: options, rejudgeWanted: make(chan struct{}, 1),
		live: map[string]*runs.Run{}, unfinished: map[string]int{},
	}
}

// occupy counts an unfinished submission against a person, until vacate.
func (s *Service) occupy(person string, limit int) (vacate func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unfinished[person] >= limit {
		return nil, api.TooMany(time.Second, "submission_in_progress", "Your last submission is still being judged. Wait for its verdict.")
	}
	s.unfinished[person]++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.unfinished[person]--; s.unfinished[person] == 0 {
			delete(s.unfinished, person)
		}
	}, nil
}

func (s *Service) track(work task) *runs.Run {
	run := runs.New(work.id)
	if work.reviewed {
		run.Hold()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.live[work.id] = run
	return run
}

func (s *Service) tracked(id string) *runs.Run {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.live[id]
}

// untrack leaves alone a newer run of the same submission, which a release may have begun.
func (s *Service) untrack(id string, run *runs.Run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.live[id] == run {
		delete(s.live, id)
	}
}
