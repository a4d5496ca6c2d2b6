package recipe

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// unusedLife is how long the cache keeps what nothing uses. Age is the only test, since other
// checkouts and other versions of the program share the cache.
const unusedLife = 30 * 24 * time.Hour

// markUsed dates a file for prune. A cache that is read-only is not pruned either.
func markUsed(path string) {
	_ = os.Chtimes(path, time.Time{}, time.Now())
}

// keep marks as used all that a stage was built from, so that the next change to it is quick to build.
func (c *Cache) keep(stage *Stage) {
	_, _ = c.Find(stage)
	for _, need := range stage.Needs {
		c.keep(need)
	}
}

// prune removes the stages, failed builds and downloads that were last used before the given time.
func (c *Cache) prune(before time.Time) error {
	var failures []error
	for _, dir := range []string{c.root, filepath.Join(c.root, downloads)} {
		entries, _ := os.ReadDir(dir) // there may be no downloads
		for _, entry := range entries {
			if name, ok := strings.CutSuffix(entry.Name(), lockSuffix); ok {
				failures = append(failures, pruneEntry(filepath.Join(dir, name), before))
			}
		}
	}
	return errors.Join(failures...)
}

func pruneEntry(path string, before time.Time) error {
	// The mark of a whole build goes first, so that half of a removal is not taken for one.
	parts := []string{path + doneSuffix, path, path + scratchSuffix, path + logSuffix, path + partialSuffix, path + lockSuffix}
	isRecent := func(part string) bool {
		info, err := os.Stat(part)
		return err == nil && info.ModTime().After(before)
	}
	if slices.ContainsFunc(parts, isRecent) {
		return nil
	}
	guard := flock.New(path + lockSuffix)
	if locked, err := guard.TryLock(); !locked {
		return err
	}
	defer guard.Close()
	for _, part := range parts {
		if err := os.RemoveAll(part); err != nil {
			return err
		}
	}
	return nil
}
