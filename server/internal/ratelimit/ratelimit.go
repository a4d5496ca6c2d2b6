// Package ratelimit bounds how often each of many keys may do something.
package ratelimit

import (
	"maps"
	"sync"
	"time"
)

// A Limiter gives each key a bucket that refills evenly. Unlike x/time/rate it can give a token back,
// which lets a caller charge before slow work, such as checking a password, and count only some outcomes.
type Limiter struct {
	period   time.Duration
	interval time.Duration // in which one token comes back

	mu     sync.Mutex
	fullAt map[string]time.Time // a full bucket needs no entry
	swept  time.Time
}

// New allows each key count tokens at once, and count more in every period.
func New(count int, period time.Duration) *Limiter {
	return &Limiter{period: period, interval: period / time.Duration(count), fullAt: map[string]time.Time{}}
}

// Take spends one of the key's tokens and returns zero, or says how long it is until there is one.
func (l *Limiter) Take(key string) (wait time.Duration) {
	now := time.Now()
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Sub(l.swept) > l.period {
		maps.DeleteFunc(l.fullAt, func(_ string, at time.Time) bool { return at.Before(now) })
		l.swept = now
	}
	debt := max(0, l.fullAt[key].Sub(now)) + l.interval
	if debt > l.period {
		return debt - l.period
	}
	l.fullAt[key] = now.Add(debt)
	return 0
}

// Refund undoes a Take that succeeded.
func (l *Limiter) Refund(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if at, ok := l.fullAt[key]; ok {
		l.fullAt[key] = at.Add(-l.interval)
	}
}
