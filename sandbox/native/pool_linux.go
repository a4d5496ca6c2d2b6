package native

import (
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"sync"

	"github.com/tryout-judge/tryout/sandbox/native/internal/cgroup"
	"github.com/tryout-judge/tryout/sandbox/native/internal/view"
)

var errClosed = errors.New("the sandbox is closed")

// A pool keeps boxes between runs, because making one costs as much as twenty runs.
type pool struct {
	log  *slog.Logger
	ids  identities
	tree *cgroup.Tree

	mu        sync.Mutex
	idle      []*box // the most recently used is last
	all       map[*box]bool
	noCgroups error // why the last box has none, if they were wanted
	made      int
	spareDue  bool
	closed    bool
	alive     sync.WaitGroup // counts each box from before it starts until it is destroyed
}

func maxIdleBoxes() int { return 2*runtime.GOMAXPROCS(0) + 4 }

// take returns a box with the view, and best one that already has the executable.
func (p *pool) take(v view.View, wanted executable) (*box, error) {
	p.mu.Lock()
	best, matches := -1, 0
	for i, b := range p.idle {
		if slices.Equal(b.view, v) {
			if matches++; best < 0 || b.kept == wanted || p.idle[best].kept != wanted {
				best = i
			}
		}
	}
	if best < 0 {
		p.mu.Unlock()
		return p.start(v)
	}
	defer p.mu.Unlock()
	b := p.idle[best]
	p.idle = slices.Delete(p.idle, best, best+1)
	if matches == 1 && !p.spareDue && len(p.all) < maxIdleBoxes() {
		p.spareDue = true
		go p.prepareSpare(v)
	}
	return b, nil
}

// prepareSpare has a box ready before the next run needs one more.
func (p *pool) prepareSpare(v view.View) {
	if b, err := p.start(v); err == nil {
		p.put(b)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.spareDue = false
}

func (p *pool) start(v view.View) (*box, error) {
	p.mu.Lock()
	if p.closed {
		p.mu.Unlock()
		return nil, errClosed
	}
	p.made++
	owner := p.ids.owner(p.made)
	p.alive.Add(1)
	p.mu.Unlock()

	b, err := startBox(v, owner, p.enclose)
	if err != nil {
		p.alive.Done()
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		go p.discard(b)
		return nil, errClosed
	}
	p.all[b] = true
	return b, nil
}

// enclose gives a box a cgroup if it can. The host may take them away at any time, and limits hold without.
func (p *pool) enclose(pid int) *cgroup.Group {
	if p.tree == nil {
		return nil
	}
	group, err := p.tree.Enclose(pid)
	p.mu.Lock()
	defer p.mu.Unlock()
	if err != nil && p.noCgroups == nil {
		p.log.Warn("the sandbox goes on without cgroups", "error", err)
	}
	p.noCgroups = err
	return group
}

func (p *pool) cgroupError() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.noCgroups
}

// put takes back a box that is fit for another run.
func (p *pool) put(b *box) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, b)
	if p.closed || len(p.idle) > maxIdleBoxes() {
		go p.discard(p.idle[0])
		p.idle = slices.Delete(p.idle, 0, 1)
	}
}

func (p *pool) discard(b *box) {
	defer p.alive.Done()
	if err := b.destroy(); err != nil {
		p.log.Warn("could not clean up after a sandbox", "error", err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.all, b)
}

// close kills every box and reports whether it was the first to. Runs in progress fail and discard theirs.
func (p *pool) close() bool {
	p.mu.Lock()
	first := !p.closed
	p.closed = true
	for b := range p.all {
		_ = b.warden.Process.Kill()
	}
	for _, b := range p.idle {
		go p.discard(b)
	}
	p.idle = nil
	p.mu.Unlock()
	p.alive.Wait()
	return first
}
