package worker

import (
	"container/list"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"

	"github.com/gofrs/flock"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

// fileOverhead keeps a great many tiny files within the bound too.
const fileOverhead = 4 << 10

var digestPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// A cache keeps content on disk by its digest. Past its bound it drops what was used longest ago,
// but never what a job is using.
type cache struct {
	dir  string
	lock *flock.Flock

	mu      sync.Mutex
	free    int64
	entries map[string]*entry
	unused  list.List // of *entry, oldest first
}

type entry struct {
	parcel.Piece
	users  int
	unused *list.Element
	// filling is held to read or change filled.
	filling chan struct{}
	filled  bool
}

// openCache takes the first folder in root that no other worker has, and empties it.
func openCache(root string, bound int64) (*cache, error) {
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, err
	}
	for slot := 1; ; slot++ {
		dir := filepath.Join(root, strconv.Itoa(slot))
		c := &cache{dir: dir, lock: flock.New(dir + ".lock"), free: bound, entries: map[string]*entry{}}
		if locked, err := c.lock.TryLock(); err != nil {
			return nil, err
		} else if locked {
			return c, errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o700))
		}
	}
}

// close leaves no hidden tests behind. What it cannot remove, the next worker does.
func (c *cache) close() {
	_ = os.RemoveAll(c.dir)
	_ = c.lock.Unlock()
}

// A loan is the content that one job is using.
type loan struct {
	cache   *cache
	entries []*entry
}

func (c *cache) lend() *loan { return &loan{cache: c} }

// borrow calls fetch if the cache lacks the piece, one job at a time. Its save fails unless the content has the digest.
func (l *loan) borrow(ctx context.Context, piece parcel.Piece, fetch func(save func(io.Reader) error) error) (*sandbox.Blob, error) {
	if !digestPattern.MatchString(piece.Digest) {
		return nil, fmt.Errorf("%.80q is not a digest", piece.Digest)
	}
	e, path := l.use(piece), filepath.Join(l.cache.dir, piece.Digest)
	select {
	case e.filling <- struct{}{}:
		defer func() { <-e.filling }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Something that cleans the machine's caches may have removed the file.
	if _, err := os.Stat(path); err != nil || !e.filled {
		e.filled = false
		if err := fetch(func(content io.Reader) error { return save(path, piece, content) }); err != nil {
			return nil, err
		}
		e.filled = true
	}
	return sandbox.Lazy(piece.Size, func() (io.ReadCloser, error) { return os.Open(path) }), nil
}

func save(path string, piece parcel.Piece, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(file, hash), io.LimitReader(content, piece.Size+1))
	if err = errors.Join(err, file.Close()); err == nil && hex.EncodeToString(hash.Sum(nil)) != piece.Digest {
		return errors.New("it does not have the SHA-256 that the server gave")
	}
	return err
}

func (l *loan) use(piece parcel.Piece) *entry {
	c := l.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[piece.Digest]
	if e == nil {
		e = &entry{Piece: piece, filling: make(chan struct{}, 1)}
		c.entries[piece.Digest], c.free = e, c.free-piece.Size-fileOverhead
	} else if e.users == 0 {
		c.unused.Remove(e.unused)
	}
	e.users++
	l.entries = append(l.entries, e)
	c.trim()
	return e
}

func (l *loan) end() {
	c := l.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range l.entries {
		if e.users--; e.users == 0 {
			e.unused = c.unused.PushBack(e)
		}
	}
	c.trim()
}

func (c *cache) trim() {
	for c.free < 0 && c.unused.Len() > 0 {
		e := c.unused.Remove(c.unused.Front()).(*entry)
		delete(c.entries, e.Digest)
		c.free += e.Size + fileOverhead
		_ = os.Remove(filepath.Join(c.dir, e.Digest)) // it may never have come
	}
}
