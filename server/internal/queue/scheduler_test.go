package queue

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on a clock that only sleeping moves, so their times are exact.

const ms = time.Millisecond

// work runs a job as the judge does, with a worker for each core, and returns how long it took.
func work(s *Scheduler, ticket Ticket, tests int, each time.Duration) time.Duration {
	start, c := time.Now(), s.Enter(ticket)
	defer c.Leave()
	var next atomic.Int64
	var workers sync.WaitGroup
	for range s.threads {
		workers.Go(func() {
			for next.Add(1) <= int64(tests) && c.Acquire(context.Background()) == nil {
				time.Sleep(each)
				c.Release()
			}
		})
	}
	workers.Wait()
	return time.Since(start)
}

func TestWhoWaitsForWhom(t *testing.T) {
	type job struct {
		class Class
		tests int
		each  time.Duration
	}
	for name, c := range map[string]struct {
		crowd          job
		people, each   int
		after          time.Duration
		newcomer       job
		earliest, last time.Duration
	}{
		"a run passes a class's submissions": {job{Submission, 20, 2 * ms}, 300, 1, 101 * ms, job{Run, 1, 2 * ms}, 0, 4 * ms},
		"short submissions keep their order": {job{Submission, 20, 2 * ms}, 10, 1, ms, job{Submission, 20, 2 * ms}, 200 * ms, 222 * ms},
		"one person's pile is one turn":      {job{Submission, 20, 10 * ms}, 1, 100, ms, job{Submission, 20, 2 * ms}, 0, 400 * ms},
		"rejudges give way to a run":         {job{Rejudge, 20, 10 * ms}, 5, 20, 101 * ms, job{Run, 1, 2 * ms}, 0, 12 * ms},
		"rejudges give way to a submission":  {job{Rejudge, 20, 10 * ms}, 5, 20, 101 * ms, job{Submission, 20, 10 * ms}, 0, 220 * ms},
		"runs do not starve a submission":    {job{Run, 1, 100 * ms}, 1000, 1, ms, job{Submission, 20, 2 * ms}, 0, 3000 * ms},
		"endless loops leave others a core":  {job{Run, 1, 10 * time.Second}, 1, 20, 15 * time.Second, job{Run, 1, 2 * ms}, 0, 2 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := NewScheduler(2)
				var crowd sync.WaitGroup
				for i := range c.people * c.each {
					crowd.Go(func() {
						work(s, Ticket{Class: c.crowd.class, Share: strconv.Itoa(i % c.people)}, c.crowd.tests, c.crowd.each)
					})
				}
				time.Sleep(c.after)
				if busy := s.Load().Busy; busy < 2 && c.crowd.each < longHold {
					t.Errorf("%d of 2 cores are in use", busy)
				}
				took := work(s, Ticket{Class: c.newcomer.class, Share: "newcomer"}, c.newcomer.tests, c.newcomer.each)
				if took < c.earliest || took > c.last {
					t.Errorf("the newcomer took %v, want %v to %v", took, c.earliest, c.last)
				}
				crowd.Wait()
				if s.Load() != (Load{Threads: 2}) || len(s.shares) > 0 {
					t.Errorf("left behind: %+v, %d shares", s.Load(), len(s.shares))
				}
			})
		})
	}
}

func TestPlaceInTheQueueAndCancellation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewScheduler(1)
		var others sync.WaitGroup
		others.Go(func() { work(s, Ticket{Class: Submission, Share: "running"}, 1, time.Minute) })
		synctest.Wait()
		others.Go(func() {
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
			defer cancel()
			if err := s.Enter(Ticket{Class: Submission, Share: "impatient"}).Acquire(ctx); err == nil {
				t.Error("a core was given out twice")
			}
		})
		synctest.Wait()
		var places []int
		work(s, Ticket{Class: Submission, Share: "last", Waiting: func(place int) { places = append(places, place) }}, 1, ms)
		others.Wait()
		if !slices.Equal(places, []int{2, 1}) {
			t.Errorf("places: %v", places)
		}
	})
}
