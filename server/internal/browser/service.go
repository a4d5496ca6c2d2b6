package browser

import (
	"context"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/engines"
)

const (
	// findTime is enough to find a pack in the cache. A request does not wait for one to be made.
	findTime   = time.Second
	retryAfter = 10 * time.Minute
)

// A Service offers a server's guests to pages. It does nothing, and holds nothing, until one asks.
type Service struct {
	judge  *judge.Judge
	log    *slog.Logger
	packer Packer

	mu       sync.Mutex
	packings map[string]*packing // by guest
}

// A packing is one call of the Packer.
type packing struct {
	started time.Time
	done    chan struct{}
	pack    engines.Pack
	err     error
}

// NewService makes a Service that offers no language yet.
func NewService(j *judge.Judge, log *slog.Logger) *Service {
	return &Service{judge: j, log: log, packings: map[string]*packing{}}
}

// Offer turns browser runs on. It must come before the first request.
func (s *Service) Offer(packer Packer) { s.packer = packer }

// Manifest follows the languages in force, so one that is switched off leaves it at once.
func (s *Service) Manifest() api.BrowserManifest {
	manifest := newManifest(s.judge.Settings())
	for _, l := range withGuests(s.judge) {
		if pack, ok := s.pack(l.Guest); ok {
			described := describe(l, pack)
			host, err := s.judge.Builder().Interpreter(l)
			described.HostSyntax = err == nil && !host.Older
			manifest.Languages = append(manifest.Languages, described)
		}
	}
	return manifest
}

// Open opens one of the manifest's downloads.
func (s *Service) Open(name string) (*os.File, error) {
	for _, l := range withGuests(s.judge) {
		pack, ok := s.pack(l.Guest)
		for _, file := range filesOf(pack) {
			if ok && file.Name == name {
				return os.Open(file.Path)
			}
		}
	}
	return nil, api.NotFound("download_not_found", "There is no such download. The present ones are listed at /api/v1/browser.")
}

func (s *Service) pack(guest string) (engines.Pack, bool) {
	if s.packer == nil {
		return engines.Pack{}, false
	}
	p := s.packing(guest)
	select {
	case <-p.done:
	case <-time.After(findTime - time.Since(p.started)):
	}
	if !p.finished() || p.err != nil {
		return engines.Pack{}, false
	}
	return p.pack, true
}

func (s *Service) packing(guest string) *packing {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := s.packings[guest]; p != nil && !p.stale() {
		return p
	}
	p := &packing{started: time.Now(), done: make(chan struct{})}
	s.packings[guest] = p
	go func() {
		defer close(p.done)
		// It outlives the request, and ends when the engines close.
		if p.pack, p.err = s.packer(context.Background(), guest); p.err != nil {
			s.log.Warn("free runs stay on the server for now", "guest", guest, "reason", p.err)
		}
	}()
	return p
}

func (p *packing) finished() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// stale reports whether to try again: some time after a failure, or because the cache has been cleared.
func (p *packing) stale() bool {
	if !p.finished() {
		return false
	}
	if p.err != nil {
		return time.Since(p.started) > retryAfter
	}
	_, err := os.Stat(p.pack.Core.Path)
	return err != nil
}
