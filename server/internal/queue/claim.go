package queue

import (
	"context"
	"slices"
	"time"
)

// Finding a job's place takes a look at every other, so it is not done whenever the queue moves.
const placeInterval = time.Second

// A claim is one job's judge.Cores.
type claim struct {
	scheduler *scheduler
	share     *share
	order     uint64
	waiting   func(place int)

	begun bool
	place int
	since []time.Time // when it took each core that it holds
}

func (s *scheduler) enter(ticket Ticket) *claim {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := shareKey{ticket.Class, ticket.Share}
	if s.shares[key] == nil {
		s.shares[key] = &share{shareKey: key, turn: s.next()}
	}
	s.shares[key].jobs++
	if ticket.Class == Submission {
		if s.submissions++; s.submissions == 1 {
			s.lead = 0
		}
	}
	return &claim{scheduler: s, share: s.shares[key], order: s.next(), waiting: ticket.Waiting}
}

func (c *claim) leave() {
	s := c.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.share.class == Submission {
		s.submissions--
	}
	if c.share.jobs--; c.share.jobs == 0 {
		delete(s.shares, c.share.shareKey)
	}
}

// Acquire implements judge.Cores.
func (c *claim) Acquire(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s, w := c.scheduler, &waiter{claim: c, granted: make(chan struct{})}
	s.mu.Lock()
	s.waiters = append(s.waiters, w)
	s.dispatch()
	s.mu.Unlock()
	for {
		var later <-chan time.Time
		if c.reportPlace() {
			later = time.After(placeInterval)
		}
		select {
		case <-w.granted:
			return nil
		case <-ctx.Done():
			if !s.withdraw(w) {
				c.Release()
			}
			return ctx.Err()
		case <-later:
		}
	}
}

// Release implements judge.Cores.
func (c *claim) Release() {
	s := c.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	s.charge(c.share, time.Since(c.since[0]))
	c.since = slices.Delete(c.since, 0, 1)
	s.dispatch()
}

// withdraw reports false if the waiter has been given a core already.
func (s *scheduler) withdraw(w *waiter) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.Index(s.waiters, w)
	if i >= 0 {
		s.waiters = slices.Delete(s.waiters, i, i+1)
	}
	return i >= 0
}

// reportPlace reports false once there is no place to tell of.
func (c *claim) reportPlace() bool {
	s := c.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.begun || c.waiting == nil {
		return false
	}
	place := 1
	for _, w := range s.waiters {
		if !w.claim.begun && s.before(w.claim, c) {
			place++
		}
	}
	if place != c.place {
		c.place = place
		c.waiting(place)
	}
	return true
}
