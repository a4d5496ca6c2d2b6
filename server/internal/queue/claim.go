package queue

import (
	"context"
	"slices"
	"time"
)

// Finding a job's place takes a look at every other, so it is not done whenever the queue moves.
const placeInterval = time.Second

// A Claim is one job's judge.Cores.
type Claim struct {
	scheduler *Scheduler
	share     *share
	order     uint64
	waiting   func(place int)

	begun bool
	place int
	since []time.Time // when it took each core that it holds
	asked int         // for cores, less those given back
	used  time.Duration
}

// Enter counts a job until Leave.
func (s *Scheduler) Enter(ticket Ticket) *Claim {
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
	c := &Claim{scheduler: s, share: s.shares[key], order: s.next(), waiting: ticket.Waiting}
	s.pressing[c] = struct{}{}
	return c
}

// Leave ends the job, which must hold no core.
func (c *Claim) Leave() {
	s := c.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.share.class == Submission {
		s.submissions--
	}
	if c.share.jobs--; c.share.jobs == 0 {
		delete(s.shares, c.share.shareKey)
	}
	s.press(c, 0)
}

// Acquire implements judge.Cores.
func (c *Claim) Acquire(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s, w := c.scheduler, &waiter{claim: c, granted: make(chan struct{})}
	s.mu.Lock()
	s.waiters = append(s.waiters, w)
	s.dispatch()
	s.press(c, +1)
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
func (c *Claim) Release() {
	s := c.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	held := time.Since(c.since[0])
	s.charge(c.share, held)
	c.since, c.used = slices.Delete(c.since, 0, 1), c.used+held
	s.dispatch()
	s.press(c, -1)
}

// withdraw reports false if the waiter has been given a core already.
func (s *Scheduler) withdraw(w *waiter) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.Index(s.waiters, w)
	if i >= 0 {
		s.waiters = slices.Delete(s.waiters, i, i+1)
		s.press(w.claim, -1)
	}
	return i >= 0
}

// reportPlace reports false once there is no place to tell of.
func (c *Claim) reportPlace() bool {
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
