package runs

import (
	"sync"
	"time"
)

const (
	keepFor = 15 * time.Minute
	// Large runs have a shelf of their own, so that a few floods of output push out no one's ordinary result.
	shelfBytes = 32 << 20
	largeRun   = 256 << 10
)

// A registry finds runs by ID, and forgets finished ones when they are old or take too much room.
type registry struct {
	mu           sync.Mutex
	handles      map[string]*Handle
	small, large shelf
}

type shelf struct {
	runs  []shelved // oldest first
	bytes int64
}

type shelved struct {
	id      string
	bytes   int64
	expires time.Time
}

func (g *registry) add(h *Handle) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.handles[h.run.id] = h
}

func (g *registry) find(id string) *Handle {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.tidy()
	return g.handles[id]
}

func (g *registry) retire(run *Run) {
	entry := shelved{run.id, run.size(), time.Now().Add(keepFor)}
	g.mu.Lock()
	defer g.mu.Unlock()
	s := &g.small
	if entry.bytes > largeRun {
		s = &g.large
	}
	s.runs, s.bytes = append(s.runs, entry), s.bytes+entry.bytes
	g.tidy()
}

func (g *registry) tidy() {
	now := time.Now()
	for _, s := range []*shelf{&g.small, &g.large} {
		for len(s.runs) > 0 && (now.After(s.runs[0].expires) || s.bytes > shelfBytes && len(s.runs) > 1) {
			delete(g.handles, s.runs[0].id)
			s.runs, s.bytes = s.runs[1:], s.bytes-s.runs[0].bytes
		}
	}
}
