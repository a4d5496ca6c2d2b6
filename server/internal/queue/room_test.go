package queue

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestRoomForMoreJobs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewScheduler(1)
		expect := func(when string, class Class, want bool) {
			t.Helper()
			ctx, cancel := context.WithTimeout(t.Context(), ms)
			defer cancel()
			if room := s.AwaitRoom(ctx, class) == nil; room != want {
				t.Errorf("%s, room for a %s: %v", when, class, room)
			}
		}
		run := s.Enter(Ticket{Class: Run})
		expect("with a run about to begin", Run, false)
		expect("with a run about to begin", Submission, true)
		_ = run.Acquire(t.Context())
		expect("with a run on the core", Run, false)
		run.Release()
		expect("with a run at a prompt", Run, true)

		done := make(chan time.Duration)
		go func() { done <- work(s, Ticket{Class: Submission}, 3, time.Second) }()
		synctest.Wait()
		expect("during a submission", Submission, false)
		start := time.Now()
		if _ = s.AwaitRoom(t.Context(), Submission); time.Since(start) > time.Second {
			t.Errorf("a slow submission kept others out for %v", time.Since(start))
		}
		<-done
	})
}
