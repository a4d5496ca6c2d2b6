package ratelimit

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestLimiter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(20, time.Minute)
		take := func(key string, want time.Duration) {
			t.Helper()
			if got := l.Take(key); got != want {
				t.Fatalf("%s must wait %v, want %v", key, got, want)
			}
		}
		for range 20 {
			take("a", 0)
		}
		take("a", 3*time.Second)
		take("b", 0)
		time.Sleep(2 * time.Second)
		take("a", time.Second) // refusals cost nothing
		l.Refund("a")
		take("a", 0)
		time.Sleep(time.Second)
		take("a", 0)
		take("a", 3*time.Second)

		time.Sleep(time.Hour)
		for range 20 {
			take("a", 0)
		}
		take("a", 3*time.Second) // nor does idleness save up
		if len(l.fullAt) != 1 {
			t.Errorf("idle keys are kept: %v", l.fullAt)
		}
	})
}
