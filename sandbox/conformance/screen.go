package conformance

import (
	"strings"
	"sync"
)

// A screen is a writer whose text a test can wait for.
type screen struct {
	mu      sync.Mutex
	text    strings.Builder
	changed chan struct{}
}

func newScreen() *screen { return &screen{changed: make(chan struct{}, 1)} }

func (sc *screen) Write(p []byte) (int, error) {
	sc.mu.Lock()
	defer sc.mu.Unlock()
	select {
	case sc.changed <- struct{}{}:
	default:
	}
	return sc.text.Write(p)
}

func (sc *screen) String() string {
	sc.mu.Lock()
	defer sc.mu.Unlock()
	return sc.text.String()
}

func (sc *screen) await(s suite, text string) {
	s.Helper()
	for !strings.Contains(sc.String(), text) {
		await(s, sc.changed, "the output "+text)
	}
}
