package language

import (
	"container/list"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

const (
	cacheBytes = 32 << 20
	// entryOverhead keeps a great many tiny entries within the bound too.
	entryOverhead = 4 << 10
	// Most programs are compiled once and never seen again. One that is not asked for again within trialTime is dropped.
	trialTime = 10 * time.Minute
)

type key [sha256.Size]byte

// cacheKey covers the sources, the command and the compiler itself.
func (b *Builder) cacheKey(engine verdict.Engine, spec sandbox.Spec) (key, error) {
	hash := sha256.New()
	fmt.Fprintf(hash, "%s %q %q %q %q", engine, spec.Args, spec.Env, spec.Toolchain, spec.Collect)
	if engine == verdict.Native {
		compiler, _ := b.lookPath(spec.Args[0])
		if info, err := os.Stat(compiler); err == nil {
			fmt.Fprint(hash, compiler, info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, file := range spec.Files {
		fmt.Fprintf(hash, "%q %d ", file.Name, file.Content.Size())
		if _, err := file.Content.WriteTo(hash); err != nil {
			return key{}, fmt.Errorf("reading %s: %w", file.Name, err)
		}
	}
	return key(hash.Sum(nil)), nil
}

// A cache keeps the most recently used compilations, and lets one caller at a time make a missing one.
type cache struct {
	mu      sync.Mutex
	free    int64
	recent  list.List // of *cacheEntry, newest first
	entries map[key]*list.Element
	making  map[key]chan struct{}
}

type cacheEntry struct {
	compilation
	key    key
	size   int64
	reused bool
}

func newCache(bytes int64) *cache {
	return &cache{free: bytes, entries: map[key]*list.Element{}, making: map[key]chan struct{}{}}
}

// get never keeps an error, so one caller's cancellation is not another's.
func (c *cache) get(ctx context.Context, k key, compile func() (compilation, error)) (compilation, error) {
	c.mu.Lock()
	for c.making[k] != nil {
		done := c.making[k]
		c.mu.Unlock()
		select {
		case <-done:
		case <-ctx.Done():
			return compilation{}, ctx.Err()
		}
		c.mu.Lock()
	}
	if element := c.entries[k]; element != nil {
		defer c.mu.Unlock()
		c.recent.MoveToFront(element)
		entry := element.Value.(*cacheEntry)
		entry.reused = true
		return entry.compilation, nil
	}
	done := make(chan struct{})
	c.making[k] = done
	c.mu.Unlock()

	made, err := compile()

	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.making, k)
	close(done)
	if err == nil {
		c.add(k, made)
	}
	return made, err
}

func (c *cache) add(k key, made compilation) {
	entry := &cacheEntry{compilation: made, key: k, size: entryOverhead + int64(len(made.output))}
	for _, file := range made.artifacts {
		entry.size += file.Content.Size()
	}
	c.entries[k] = c.recent.PushFront(entry)
	for c.free -= entry.size; c.free < 0; {
		c.remove(c.recent.Back())
	}
	time.AfterFunc(trialTime, func() { c.endTrial(k) })
}

func (c *cache) endTrial(k key) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if element := c.entries[k]; element != nil && !element.Value.(*cacheEntry).reused {
		c.remove(element)
	}
}

func (c *cache) remove(element *list.Element) {
	entry := c.recent.Remove(element).(*cacheEntry)
	delete(c.entries, entry.key)
	c.free += entry.size
}
