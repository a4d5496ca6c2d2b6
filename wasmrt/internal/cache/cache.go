// Package cache keeps warmed guests on disk, where any number of processes may share them.
package cache

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/tryout-judge/tryout/wasmrt/guest"
	"github.com/tryout-judge/tryout/wasmrt/internal/machine"
)

// Besides the newest few, recent builds of a guest stay too, for other versions of Tryout on the same machine.
const (
	keptVersions = 3
	keptAge      = 24 * time.Hour
)

// Entry names the folder, within a cache, that holds g for this binary.
func Entry(g guest.Guest) string {
	sum := sha256.Sum256(fmt.Appendln(nil, g.Hash, machine.Format, runtime.GOOS, runtime.GOARCH, wazeroVersion()))
	return fmt.Sprintf("%s-%x", g.Name, sum[:8])
}

func wazeroVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			if dep.Path == "github.com/tetratelabs/wazero" {
				return dep.Version
			}
		}
	}
	return ""
}

// Ensure builds g's entry unless it loads. An entry appears whole or not at all, and is never changed.
func Ensure(ctx context.Context, root string, g guest.Guest) error {
	lock := flock.New(filepath.Join(root, g.Name+".lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()

	entry := filepath.Join(root, Entry(g))
	if image, err := machine.Load(ctx, entry); err == nil {
		return image.Close()
	}
	module, err := g.Module()
	if err != nil {
		return err
	}
	scratch := filepath.Join(root, g.Name+".new")
	if err := errors.Join(os.RemoveAll(entry), os.RemoveAll(scratch), os.Mkdir(scratch, 0o700)); err != nil {
		return err
	}
	if err := machine.Build(ctx, scratch, module, g.Files); err != nil {
		return errors.Join(err, os.RemoveAll(scratch))
	}
	prune(root, g.Name)
	return os.Rename(scratch, entry)
}

// prune makes room for one more entry, as far as it can. Whoever still needs a removed one builds it again.
func prune(root, name string) {
	entries, _ := os.ReadDir(root)
	var old []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), name+"-") {
			old = append(old, info)
		}
	}
	slices.SortFunc(old, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range old[min(len(old), keptVersions-1):] {
		if time.Since(info.ModTime()) > keptAge {
			_ = os.RemoveAll(filepath.Join(root, info.Name()))
		}
	}
}
