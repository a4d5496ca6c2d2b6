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
	"golang.org/x/sync/singleflight"
)

const lockRetry = 200 * time.Millisecond

// Beside a stage's folder or a download lie files of the same name and these endings.
const (
	doneSuffix    = ".done" // the stage is whole, and was last used at this file's time
	lockSuffix    = ".lock"
	logSuffix     = ".log"
	scratchSuffix = ".scratch"
	partialSuffix = ".partial"
)

// A Cache holds downloads and built stages. Any number of processes may share one.
type Cache struct {
	root     string
	progress *log.Logger
	goal     *Stage // what progress counts the steps to, if anything
	building singleflight.Group
}

// UserCache is the cache in the user's cache folder. It reports what it builds to progress.
func UserCache(progress io.Writer) (*Cache, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("no cache folder to build in: %w", err)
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
	markUsed(dir + doneSuffix)
	_, err = os.Stat(dir + doneSuffix)
	return dir, err
}

// Build returns the stage's folder, after building whatever is missing.
func (c *Cache) Build(ctx context.Context, stage *Stage) (string, error) {
	dir, err := c.Find(stage)
	if !errors.Is(err, fs.ErrNotExist) {
		return dir, err
	}
	_, err, _ = c.building.Do(dir, func() (any, error) { return nil, c.build(ctx, stage, dir) })
	return dir, err
}

func (c *Cache) build(ctx context.Context, stage *Stage, dir string) error {
	needs, err := c.buildAll(ctx, stage.Needs)
	if err != nil {
		return err
	}
	unlock, err := c.lock(ctx, dir+lockSuffix, stage.Name)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := c.Find(stage); err == nil {
		return nil
	}

	c.progress.Printf("building %s", stage.Name)
	start := time.Now()
	if err := c.run(ctx, stage, dir, needs); err != nil {
		return fmt.Errorf("building %s: %w", stage.Name, err)
	}
	if err := os.WriteFile(dir+doneSuffix, nil, 0o644); err != nil {
		return err
	}
	news := fmt.Sprintf("built %s in %s", stage.Name, time.Since(start).Round(time.Second))
	if c.goal != nil {
		news += fmt.Sprintf("; %d to go", c.stepsLeft())
	}
	c.progress.Print(news)
	return nil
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
	log, err := c.openLog(ctx, dir+logSuffix, stage.Name)
	if err != nil {
		return err
	}
	defer log.Close()
	job := &Job{Out: dir, Scratch: dir + scratchSuffix, name: stage.Name, cache: c, needs: needs, log: log}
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
	if err := stage.Build(ctx, job); err != nil {
		return err
	}
	return os.RemoveAll(job.Scratch)
}

// openLog waits for the commands of a build whose own process was killed, which would write into ours.
// They are known by the log that they hold open.
func (c *Cache) openLog(ctx context.Context, path, name string) (*os.File, error) {
	unlock, err := c.lock(ctx, path, name)
	if err != nil {
		return nil, err
	}
	unlock()
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	if err := lockWhileOpen(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// lock waits until nobody else is making the named thing.
func (c *Cache) lock(ctx context.Context, path, name string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	defer time.AfterFunc(time.Second, func() { c.progress.Printf("waiting for %s, which another build is making", name) }).Stop()
	file := flock.New(path)
	if _, err := file.TryLockContext(ctx, lockRetry); err != nil {
		return nil, err
	}
	return func() { _ = file.Close() }, nil
}
