package wasmrt

import (
	"time"

	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

// wait is where a program sleeps or waits for input. In the worker it then holds only its memory.
func (a *attempt) wait(w wire.Wait) wire.Answer {
	var arrival <-chan struct{}
	if w.Input {
		var answer wire.Answer
		if answer, arrival = a.input(); arrival == nil {
			return answer
		}
	}
	if w.Timeout <= 0 {
		return wire.Answer{}
	}

	timer := time.NewTimer(w.Timeout)
	defer timer.Stop()
	if a.Idle != nil {
		a.Idle(true)
		defer func() {
			a.wall.pause() // queueing for a core is not the program's doing
			a.Idle(false)
			a.wall.resume()
		}()
	}
	select {
	case <-arrival:
		answer, _ := a.input()
		return answer
	case <-timer.C:
	case <-a.ctx.Done():
	case <-a.job.process.alive.Done():
	}
	return wire.Answer{}
}

// input returns the live input that is at hand, or else a channel that is closed when there is some.
func (s *session) input() (wire.Answer, <-chan struct{}) {
	if s.typed == nil {
		return wire.Answer{End: true}, nil
	}
	data, arrival, err := s.typed.At(s.read)
	data = data[:min(len(data), wire.MaxFetch)]
	s.read += len(data)
	return wire.Answer{Data: data, End: err != nil}, arrival
}

// A wallClock is a stopwatch with an alarm.
type wallClock struct {
	limit   time.Duration
	alarm   *time.Timer
	started time.Time
	paused  time.Time
	excused time.Duration
}

func startWallClock(limit time.Duration, ring func()) *wallClock {
	return &wallClock{limit: limit, started: time.Now(), alarm: time.AfterFunc(limit, ring)}
}

func (c *wallClock) elapsed() time.Duration { return time.Since(c.started) }

func (c *wallClock) pause() {
	c.alarm.Stop()
	c.paused = time.Now()
}

func (c *wallClock) resume() { c.setBack(time.Since(c.paused)) }

// excuse leaves out the time so far in which the program neither computed nor waited for anything but a core,
// so that a busy machine causes no timeout.
func (c *wallClock) excuse(starved time.Duration) {
	c.setBack(starved - c.excused)
	c.excused = starved
}

func (c *wallClock) setBack(by time.Duration) {
	c.started = c.started.Add(by)
	c.alarm.Reset(c.limit - c.elapsed())
}
