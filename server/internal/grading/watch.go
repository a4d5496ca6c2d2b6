package grading

import (
	"context"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"slices"
	"time"
)

// Polling works the same on every file system and with every editor's way of saving. A large folder is polled less often.
const (
	pollInterval = 200 * time.Millisecond
	restFactor   = 10
)

// A Watch notices changes to the files in some folders.
type Watch struct {
	places  []string
	outputs []fs.FileInfo
	seen    uint64
}

// NewWatch notes the present state of places. The files that the report goes to do not count.
func NewWatch(places []string, outputs ...*os.File) *Watch {
	w := &Watch{places: slices.Compact(slices.Sorted(slices.Values(places)))}
	for _, file := range outputs {
		if info, err := file.Stat(); err == nil {
			w.outputs = append(w.outputs, info)
		}
	}
	w.seen = w.state()
	return w
}

// Wait returns true once the files have changed and are at rest, and false if ctx ends first.
func (w *Watch) Wait(ctx context.Context) bool {
	for last, pause := w.seen, pollInterval; ; {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pause):
		}
		start := time.Now()
		now := w.state()
		if now != w.seen && now == last {
			return true
		}
		last, pause = now, max(pollInterval, restFactor*time.Since(start))
	}
}

func (w *Watch) state() uint64 {
	hash := fnv.New64a()
	note := func(file string) {
		info, err := os.Stat(file)
		if err == nil && !slices.ContainsFunc(w.outputs, func(output fs.FileInfo) bool { return os.SameFile(info, output) }) {
			fmt.Fprintln(hash, file, info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, place := range w.places {
		if err := walk(place, note); err != nil { // it is a file, or is gone
			note(place)
		}
	}
	return hash.Sum64()
}
