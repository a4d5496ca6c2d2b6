package queue

import (
	"slices"
	"sync"
	"time"
)

const (
	// A share keeps its turn for this much core time, so short jobs finish in the order they came.
	turnLength = 500 * time.Millisecond
	// Runs go before submissions, until they have had this much more core time. Then the two alternate.
	runsLead = time.Second
	// A share whose run held a core this long leaves the last core to others: a running program cannot be paused.
	longHold = time.Second
)

// A Scheduler hands out cores.
type Scheduler struct {
	threads int

	mu      sync.Mutex
	busy    int
	shares  map[shareKey]*share
	waiters []*waiter
	counter uint64 // orders turns and jobs
	// lead is how much more core time runs have had than submissions, since there were last none of those.
	lead        time.Duration
	submissions int

	// pressing holds the jobs that have a core or want one, and room a channel for each class that has none.
	pressing map[*Claim]struct{}
	room     map[Class]chan struct{}
}

type shareKey struct {
	class Class
	name  string
}

type share struct {
	shareKey
	turn  uint64
	used  time.Duration // of this turn
	jobs  int
	cores int
	heavy bool
}

type waiter struct {
	claim   *Claim
	granted chan struct{}
}

// NewScheduler shares out that many cores.
func NewScheduler(threads int) *Scheduler {
	return &Scheduler{threads: threads, shares: map[shareKey]*share{}, pressing: map[*Claim]struct{}{}, room: map[Class]chan struct{}{}}
}

func (s *Scheduler) next() uint64 {
	s.counter++
	return s.counter
}

// dispatch gives out the free cores.
func (s *Scheduler) dispatch() {
	for s.busy < s.threads {
		best := -1
		for i, w := range s.waiters {
			if s.holdsBack(w.claim.share) {
				continue
			}
			if best < 0 || s.before(w.claim, s.waiters[best].claim) {
				best = i
			}
		}
		if best < 0 {
			return
		}
		w := s.waiters[best]
		s.waiters = slices.Delete(s.waiters, best, best+1)
		s.busy++
		w.claim.share.cores++
		w.claim.begun, w.claim.since = true, append(w.claim.since, time.Now())
		close(w.granted)
	}
}

func (s *Scheduler) holdsBack(own *share) bool { return own.heavy && own.cores >= max(1, s.threads-1) }

func (s *Scheduler) before(a, b *Claim) bool {
	switch {
	case a.share == b.share:
		return a.order < b.order
	case a.share.class == b.share.class:
		return a.share.turn < b.share.turn
	}
	return s.rank(a.share.class) < s.rank(b.share.class)
}

func (s *Scheduler) rank(class Class) int {
	switch {
	case class == Rejudge:
		return 3
	case class == Submission:
		return 1
	case s.lead >= runsLead:
		return 2
	}
	return 0
}

// charge takes back a core that a share held for this long.
func (s *Scheduler) charge(own *share, held time.Duration) {
	s.busy--
	own.cores--
	if own.used += held; own.used >= turnLength {
		own.used, own.turn = 0, s.next()
	}
	switch own.class {
	case Run:
		own.heavy = own.heavy || held >= longHold
		// The bound keeps everyone's runs from paying long for one endless loop.
		s.lead = min(s.lead+held, runsLead+turnLength)
	case Submission:
		s.lead = max(0, s.lead-held)
	case Rejudge:
	}
}

// Load says how busy the cores are.
func (s *Scheduler) Load() Load {
	s.mu.Lock()
	defer s.mu.Unlock()
	load := Load{Threads: s.threads, Busy: s.busy}
	for _, w := range s.waiters {
		if !w.claim.begun {
			load.Waiting++
		}
	}
	return load
}
