package dispatch

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
)

// A shelf keeps content in the object store from when a worker asks for it until the jobs that asked have ended.
// So the store holds no more than the running jobs do, and nothing is sent that the workers have already.
type shelf struct {
	conn    *link.Conn
	layout  *layout
	timeout time.Duration

	mu    sync.Mutex
	items map[string]*item
}

type item struct {
	digest string
	jobs   int
	// damaged says that a worker could not read the object, whatever the store says of it.
	damaged  atomic.Bool
	changing sync.Mutex
}

func (s *shelf) hold(digest string) *item {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.items[digest] == nil {
		s.items[digest] = &item{digest: digest}
	}
	s.items[digest].jobs++
	return s.items[digest]
}

func (s *shelf) stock(ctx context.Context, it *item, content *sandbox.Blob) error {
	it.changing.Lock()
	defer it.changing.Unlock()
	return s.conn.Try(ctx, link.TransferTime(s.timeout, content.Size()), func(ctx context.Context) error {
		site, err := s.layout.prepare(ctx)
		if err != nil {
			return err
		}
		if _, err := site.data.GetInfo(ctx, it.digest); !it.damaged.Swap(false) && !errors.Is(err, jetstream.ErrObjectNotFound) {
			return err
		}
		reader, err := content.Open()
		if err != nil {
			return err
		}
		defer reader.Close()
		_, err = site.data.Put(ctx, jetstream.ObjectMeta{Name: it.digest, Opts: &jetstream.ObjectMetaOptions{ChunkSize: link.PartSize}}, reader)
		return err
	})
}

func (s *shelf) release(ctx context.Context, it *item) {
	it.changing.Lock()
	defer it.changing.Unlock()
	s.mu.Lock()
	last := it.jobs == 1
	s.mu.Unlock()
	if last {
		_ = s.conn.Try(ctx, s.timeout, func(ctx context.Context) error { // else it expires
			site, err := s.layout.prepare(ctx)
			if err != nil {
				return err
			}
			return site.data.Delete(ctx, it.digest)
		})
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if it.jobs--; it.jobs == 0 {
		delete(s.items, it.digest)
	}
}
