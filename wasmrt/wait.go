package wasmrt

import (
	"time"

	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

// wait is where a program sleeps or waits for input. In the worker it then holds only its memory.
func (a *attempt) wait(w wire.Wait) wire.Answer {
	var arrival <-chan wire.Answer
	if w.Input {
		if answer, ready := a.input.poll(); ready {
			return answer
		}
		arrival = a.input.arrival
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
	case answer := <-arrival:
		return a.input.accept(answer)
	case <-timer.C:
	case <-a.ctx.Done():
	case <-a.job.process.alive.Done():
	}
	return wire.Answer{}
}

// A wallClock is a stopwatch with an alarm.
type wallClock struct {
	limit   time.Duration
	alarm   *time.Timer
	started time.Time
	paused  time.Time
}

func startWallClock(limit time.Duration, ring func()) *wallClock {
	return &wallClock{limit: limit, started: time.Now(), alarm: time.AfterFunc(limit, ring)}
}

func (c *wallClock) elapsed() time.Duration { return time.Since(c.started) }

func (c *wallClock) pause() {
	c.alarm.Stop()
	c.paused = time.Now()
}

func (c *wallClock) resume() {
	c.started = c.started.Add(time.Since(c.paused))
	c.alarm.Reset(c.limit - c.elapsed())
}
