package recipe

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// ErrNotBuilt means that an Asset is not in the user's cache.
var ErrNotBuilt = errors.New("not built yet")

// An Asset is a part of the program that `make` embeds, and that a binary from `go install` builds on first use.
type Asset struct {
	// Name completes "building ...".
	Name string
	// Stage leaves the asset's files.
	Stage *Stage
	// Tools are all the programs that its stages run.
	Tools []Tool
}

// Open reads the asset's archive from the user's cache. It is read whole, so that pruning cannot take it from a running server.
func (a Asset) Open() (*zip.Reader, error) {
	cache, err := UserCache(io.Discard)
	if err != nil {
		return nil, err
	}
	dir, err := cache.Find(archive(a.Stage))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is %w", a.Name, ErrNotBuilt)
	}
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(filepath.Join(dir, archiveName))
	if err != nil {
		return nil, err
	}
	files, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w: delete %s.done to build it again", a.Name, err, dir)
	}
	return files, nil
}

// Build returns the path of the asset's archive in the user's cache, after building whatever is missing.
// It then prunes the cache.
func (a Asset) Build(ctx context.Context, progress io.Writer) (string, error) {
	cache, err := UserCache(progress)
	if err != nil {
		return "", err
	}
	cache.goal = archive(a.Stage)
	if steps := cache.stepsLeft(); steps > 0 {
		if err := a.CheckTools(); err != nil {
			return "", err
		}
		cache.progress.Printf("Building %s in %s. This is done once, in %d steps, and can take some minutes.", a.Name, cache.root, steps)
	}
	cache.progress.SetPrefix("  [" + a.Stage.Name + "] ")
	dir, err := cache.Build(ctx, cache.goal)
	if err != nil {
		return "", err
	}
	cache.keep(cache.goal)
	if err := cache.prune(time.Now().Add(-unusedLife)); err != nil {
		cache.progress.Printf("old builds were not removed: %v", err)
	}
	return filepath.Join(dir, archiveName), nil
}

// stepsLeft counts the stages that the goal still waits for.
func (c *Cache) stepsLeft() int {
	missing := map[string]bool{}
	var visit func(*Stage)
	visit = func(stage *Stage) {
		if dir, err := c.Find(stage); err != nil && !missing[dir] {
			missing[dir] = true
			for _, need := range stage.Needs {
				visit(need)
			}
		}
	}
	visit(c.goal)
	return len(missing)
}
