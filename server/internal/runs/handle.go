package runs

import (
	"context"
	"sync"
	"time"
)

// A Handle controls a run. Whoever knows the run's ID may have one.
type Handle struct {
	View
	cancel context.CancelFunc
	input  *liveInput
	// tethered says that the run is of no use once no socket follows it.
	tethered bool

	mu        sync.Mutex
	origin    Origin
	followers int
	abandoned *time.Timer
}

// Cancel stops the run. It does nothing to one that has ended.
func (h *Handle) Cancel() { h.cancel() }

// Type adds to the run's live input. What comes after the run has ended is dropped.
func (h *Handle) Type(data string) error {
	h.mu.Lock()
	h.origin.addInput(data)
	h.mu.Unlock()
	return h.input.write(data)
}

// EndInput ends the run's live input.
func (h *Handle) EndInput() { h.input.close() }

// Attach counts a socket that follows the run. A run that a socket started is cancelled
// when the last has detached and none has come back within grace.
func (h *Handle) Attach() (detach func(grace time.Duration)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.followers++
	if h.abandoned != nil {
		h.abandoned.Stop()
	}
	return func(grace time.Duration) {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.followers--; h.followers == 0 && h.tethered {
			h.abandoned = time.AfterFunc(grace, h.cancel)
		}
	}
}
