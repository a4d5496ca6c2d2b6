package catalog

import (
	"context"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	// Polling works the same on every file system, network ones included. A large checkout is polled less often.
	pollInterval = 500 * time.Millisecond
	restFactor   = 50
)

var notInID = regexp.MustCompile(`(?i)\.zip$|[^\pL\pM\pN._-]+`)

// A follower keeps the catalog in step with a Source.
type follower struct {
	*Catalog
	source Source
	seen   map[string]string // each path's fingerprint at the last scan
	failed map[string]string // the fingerprints that could not be taken
	fault  string            // of the last scan as a whole
}

// Follow publishes the source's problems and their changes, and archives those that leave it, until ctx ends.
// It calls ready after the first pass.
func (c *Catalog) Follow(ctx context.Context, source Source, ready func()) {
	f := &follower{Catalog: c, source: source, failed: map[string]string{}}
	for first := true; ; first = false {
		scanTime := f.pass(ctx)
		if first {
			c.options.Log.Info("problems folder read", "problems", len(f.seen))
			ready()
		}
		if _, fixed := source.(Library); fixed {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(max(pollInterval, restFactor*scanTime)):
		}
	}
}

func (f *follower) pass(ctx context.Context) (scanTime time.Duration) {
	start := time.Now()
	paths, err := f.source.paths()
	if err != nil {
		if err.Error() != f.fault {
			f.options.Log.Error("the problems folder cannot be read, so its problems stay as they were", "error", err)
		}
		f.fault = err.Error()
		return 0
	}
	before := f.seen
	f.seen, f.fault = make(map[string]string, len(paths)), ""
	for _, p := range paths {
		f.seen[p] = f.source.fingerprint(p)
	}
	scanTime = time.Since(start)
	maps.DeleteFunc(f.failed, func(p, _ string) bool { return !f.holds(p) })

	known := map[string]Entry{}
	for _, e := range f.all() {
		if _, present := f.seen[e.path]; present {
			known[e.path] = e
		} else if e.path != "" && !e.missing {
			f.report(e.path, f.archive(e.ID))
		}
	}
	for _, p := range paths {
		now, e := f.seen[p], known[p]
		// Files that differ from the last scan may be in the middle of a git pull.
		settled := before == nil || before[p] == now
		if ctx.Err() == nil && settled && f.failed[p] != now && (e.fingerprint != now || e.missing || e.fault != "") {
			f.report(p, f.take(ctx, p, e.ID))
		}
	}
	return scanTime
}

func (f *follower) report(problemPath string, err error) {
	if err == nil || errors.Is(err, context.Canceled) {
		return
	}
	if errors.Is(err, queue.ErrNoWorker) { // it is tried at every pass, and logged once
		awaiting := "awaiting a worker " + f.seen[problemPath]
		if f.failed[problemPath] == awaiting {
			return
		}
		f.failed[problemPath] = awaiting
	} else if !store.DiskFull(err) {
		f.failed[problemPath] = f.seen[problemPath]
	}
	f.options.Log.Warn("a problem could not be updated from its folder", "path", problemPath, "error", err)
}

func (f *follower) archive(id string) error {
	defer f.lock(id)()
	e := f.Entry(id)
	e.missing = true
	f.options.Log.Info("problem archived: it has left the problems folder", "problem", id)
	return f.save(e)
}

// take copies a problem from the source, so that no submission is ever judged on files that are changing.
func (f *follower) take(ctx context.Context, problemPath, id string) error {
	if id == "" {
		if id = f.freeID(problemPath); id == "" {
			return errors.New("its name is taken by another problem, or makes no id: rename its folder")
		}
	}
	return f.withScratch(func(scratch folder) error {
		draft := folder(scratch.path(id))
		p, closer, err := f.source.open(problemPath)
		if err == nil {
			err = errors.Join(f.convert(ctx, p, draft), closer.Close())
		}
		if ctx.Err() != nil || f.source.fingerprint(problemPath) != f.seen[problemPath] {
			return ctx.Err()
		}
		defer f.lock(id)()
		e := f.Entry(id)
		switch {
		case e.exists() && e.path == "":
			return nil // an upload took the ID meanwhile; the next pass finds another
		case err != nil && e.exists():
			e.fault = err.Error()
			f.remember(e)
		case err == nil:
			if !e.exists() {
				e = Entry{ID: id, state: api.ProblemPublished}
			}
			e.path, e.fingerprint, e.missing, e.fault = problemPath, f.seen[problemPath], false, ""
			err = f.publish(e, draft, "")
		}
		return err
	})
}

// freeID is the folder's name, with as many of the folders above it as it takes to be unique.
// A problem that has left its path gives up its ID, so a folder that is moved keeps its submissions.
func (f *follower) freeID(problemPath string) string {
	id := ""
	for _, part := range slices.Backward(strings.Split(path.Clean(problemPath), "/")) {
		id = strings.Trim(notInID.ReplaceAllString(part, "-"), "._-") + strings.TrimSuffix("-"+id, "-")
		if e := f.Entry(id); isID(id) && (!e.exists() || e.missing && !f.holds(e.path)) {
			return id
		}
	}
	return ""
}

func (f *follower) holds(problemPath string) bool {
	_, present := f.seen[problemPath]
	return present
}
