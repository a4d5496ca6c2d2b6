package judge

import "context"

// Cores hands out the right to keep one core busy. The judge takes one for each compile and each test,
// and gives it back while a program sleeps or waits for input, so whoever implements this decides what is fair.
type Cores interface {
	Acquire(ctx context.Context) error
	Release()
}

type semaphore chan struct{}

func (s semaphore) Acquire(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s semaphore) Release() { <-s }

// An idleFunc is a sandbox.Spec's Idle.
type idleFunc func(idle bool)

// onCore calls work with a core, which idle gives back and takes again.
func onCore(ctx context.Context, cores Cores, work func(idle idleFunc) error) error {
	if err := cores.Acquire(ctx); err != nil {
		return err
	}
	held := true
	idle := func(idle bool) {
		if idle && held {
			cores.Release()
			held = false
		} else if !idle && !held {
			held = cores.Acquire(ctx) == nil
		}
	}
	defer idle(true)
	return work(idle)
}
