package recipe

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"
)

const lockRetry = 200 * time.Millisecond

// A Cache holds downloads and built stages. Any number of processes may share one.
type Cache struct {
	root     string
	progress *log.Logger
}

// UserCache is the cache in the user's cache folder. It reports what it builds to progress.
func UserCache(progress io.Writer) (*Cache, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("no folder to build the interpreters in: %w", err)
	}
	return NewCache(filepath.Join(base, "tryout", "guests"), progress), nil
}

// NewCache is a cache in the given folder, which is made when first needed.
func NewCache(root string, progress io.Writer) *Cache {
	return &Cache{root: root, progress: log.New(progress, "", 0)}
}

// Find returns the stage's folder, or an error that is fs.ErrNotExist when it has not been built.
func (c *Cache) Find(stage *Stage) (string, error) {
	hash, err := stage.Hash()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(c.root, stage.Name+"-"+hash)
	_, err = os.Stat(dir + ".done")
	return dir, err
}

// Build returns the stage's folder, after building whatever is missing.
func (c *Cache) Build(ctx context.Context, stage *Stage) (string, error) {
	dir, err := c.Find(stage)
	if !errors.Is(err, fs.ErrNotExist) {
		return dir, err
	}
	needs, err := c.buildAll(ctx, stage.Needs)
	if err != nil {
		return "", err
	}
	unlock, err := lock(ctx, dir)
	if err != nil {
		return "", err
	}
	defer unlock()
	if _, err := c.Find(stage); err == nil {
		return dir, nil
	}

	c.progress.Printf("building %s", stage.Name)
	start := time.Now()
	if err := c.run(ctx, stage, dir, needs); err != nil {
		return "", fmt.Errorf("building %s: %w", stage.Name, err)
	}
	c.progress.Printf("built %s in %s", stage.Name, time.Since(start).Round(time.Second))
	return dir, os.WriteFile(dir+".done", nil, 0o644)
}

func (c *Cache) buildAll(ctx context.Context, stages []*Stage) (map[*Stage]string, error) {
	dirs := make([]string, len(stages))
	group, ctx := errgroup.WithContext(ctx)
	for i, stage := range stages {
		group.Go(func() (err error) {
			dirs[i], err = c.Build(ctx, stage)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	built := make(map[*Stage]string, len(stages))
	for i, stage := range stages {
		built[stage] = dirs[i]
	}
	return built, nil
}

// run builds in the stage's final place, since configure scripts remember their paths.
// A failed build leaves its scratch folder and log to look at.
func (c *Cache) run(ctx context.Context, stage *Stage, dir string, needs map[*Stage]string) error {
	job := &Job{Out: dir, Scratch: dir + ".scratch", name: stage.Name, cache: c, needs: needs}
	for _, folder := range []string{job.Out, job.Scratch} {
		if err := errors.Join(os.RemoveAll(folder), os.MkdirAll(folder, 0o755)); err != nil {
			return err
		}
	}
	if stage.Files != nil {
		if err := os.CopyFS(job.Scratch, stage.Files); err != nil {
			return err
		}
	}
	var err error
	if job.log, err = os.Create(dir + ".log"); err != nil {
		return err
	}
	if err := errors.Join(stage.Build(ctx, job), job.log.Close()); err != nil {
		return err
	}
	return os.RemoveAll(job.Scratch)
}

// lock waits until no other process or goroutine is making the file or folder at path.
func lock(ctx context.Context, path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	file := flock.New(path + ".lock")
	if _, err := file.TryLockContext(ctx, lockRetry); err != nil {
		return nil, err
	}
	return func() { _ = file.Close() }, nil
}
