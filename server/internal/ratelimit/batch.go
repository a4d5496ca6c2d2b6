package ratelimit

import (
	"errors"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// TakeAll charges the caller for count things, or for none.
func (q *Quota) TakeAll(caller auth.Caller, count int) error {
	for taken := range count {
		err := q.Take(caller)
		if err == nil {
			continue
		}
		q.RefundAll(caller, taken)
		if refusal, ok := errors.AsType[*api.Error](err); ok {
			rest := time.Duration(count-taken-1) * q.people.interval
			return api.TooMany(time.Duration(refusal.RetryAfter)*time.Second+rest, refusal.Code, "%s", refusal.Message)
		}
		return err
	}
	return nil
}

// RefundAll undoes a TakeAll.
func (q *Quota) RefundAll(caller auth.Caller, count int) {
	for range count {
		q.Refund(caller)
	}
}
