package ratelimit

import (
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// A Quota is how many of something each person may do a minute.
// Guest identities cost nothing to make, so all the guests at one address also draw on one shared allowance.
type Quota struct {
	things    string
	perMinute int
	people    *Limiter
	addresses *Limiter
}

// NewQuota gives each person perMinute things, and the guests at each address the allowance of that many people.
func NewQuota(things string, perMinute, guestsPerAddress int) *Quota {
	return &Quota{things, perMinute, New(perMinute, time.Minute), New(perMinute*guestsPerAddress, time.Minute)}
}

// Take charges the caller for one thing, or refuses.
func (q *Quota) Take(caller auth.Caller) error {
	if caller.ID != "" {
		if wait := q.people.Take(caller.ID); wait > 0 {
			return api.TooMany(wait, "rate_limited", "The limit is %d %s a minute. Wait a moment.", q.perMinute, q.things)
		}
	}
	if caller.SignedIn() {
		return nil
	}
	if wait := q.addresses.Take(caller.Address); wait > 0 {
		q.people.Refund(caller.ID)
		return api.TooMany(wait, "rate_limited", "Guests on your network have used up their %s for this minute. "+
			"Sign in to have your own, or ask the server's operator to raise --guests-per-address.", q.things)
	}
	return nil
}

// Refund undoes a Take for something that was then refused.
func (q *Quota) Refund(caller auth.Caller) {
	q.people.Refund(caller.ID)
	if !caller.SignedIn() {
		q.addresses.Refund(caller.Address)
	}
}
