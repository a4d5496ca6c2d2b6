// Package gradecache keeps each solution's last verdict, for as long as nothing has changed that could alter it.
package gradecache

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/local"
)

const folder = "cache"

// A Cache stands in front of a judge.
type Cache struct {
	judge *judge.Judge
	dir   string
	// basis is what all verdicts depend on: this program, which holds the guests, and its settings.
	basis string
}

// An entry is one solution's file.
type entry struct {
	Key string `json:"key"`
	// Host describes the machine's own compiler or interpreter, if that had a say.
	Host    string          `json:"host"`
	Verdict verdict.Verdict `json:"verdict"`
}

// Open prepares a project's cache. settings is all that j was made from.
func Open(project string, j *judge.Judge, settings any) (*Cache, error) {
	dir, err := local.Prepare(project, folder)
	if err != nil {
		return nil, err
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return &Cache{j, dir, fmt.Sprintf("%s %+v", stamp(program), settings)}, os.MkdirAll(dir, 0o700)
}

// Clear deletes a project's cache.
func Clear(project string) error {
	dir, err := local.Path(project, folder)
	if err != nil {
		return err
	}
	return os.RemoveAll(dir)
}

// Run gives the verdict of the solution at path. The verdict stands even with an error, which is only about the cache.
func (c *Cache) Run(ctx context.Context, path string, job judge.Job) (v verdict.Verdict, cached bool, err error) {
	path, _ = filepath.Abs(path) // as it was, it names the solution well enough
	file := filepath.Join(c.dir, fmt.Sprintf("%x.json", sha256.Sum256([]byte(path))))
	key, keyErr := c.key(job)
	old, err := read(file)
	if err = errors.Join(keyErr, err); err == nil && old.Key == key && old.Host == c.host(job, old.Verdict) {
		return old.Verdict, true, nil
	}
	v = c.judge.Run(ctx, job)
	if err != nil || !repeatable(v) {
		return v, false, err
	}
	// A file that was saved meanwhile leaves it unknown what was judged.
	if after, err := c.key(job); err != nil || after != key {
		return v, false, err
	}
	text, err := json.Marshal(entry{key, c.host(job, v), v})
	if err != nil {
		return v, false, err
	}
	return v, false, local.Replace(file, text)
}

func read(file string) (e entry, err error) {
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return e, nil
	}
	if err == nil && info.Mode().IsRegular() {
		if text, err := os.ReadFile(file); err == nil && json.Unmarshal(text, &e) == nil && e.Verdict.Status != "" {
			return e, nil
		}
	}
	return e, fmt.Errorf("%s is damaged, and is not used: `tryout clear cache` removes it", file)
}

// repeatable reports whether a verdict owes nothing to the moment: a busy machine, a fault or an interruption.
func repeatable(v verdict.Verdict) bool {
	passing := func(s verdict.Status) bool {
		return s == verdict.TimeLimitExceeded || s == verdict.SystemError || s == verdict.Cancelled
	}
	return !passing(v.Status) && v.Status != verdict.CompileError &&
		!slices.ContainsFunc(v.Cases, func(c verdict.Case) bool { return passing(c.Status) })
}
