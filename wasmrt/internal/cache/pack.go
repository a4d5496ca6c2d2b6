package cache

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/gofrs/flock"

	"github.com/tryout-judge/tryout/wasmrt/guest"
	"github.com/tryout-judge/tryout/wasmrt/internal/machine"
	"github.com/tryout-judge/tryout/wasmrt/internal/pack"
)

// PackDir is where g is kept for browsers: within the entry whose snapshot it holds, so that the two go together.
func PackDir(root string, g guest.Guest) string {
	return filepath.Join(root, Entry(g), "pack-"+pack.Format)
}

// EnsurePack packs an entry that Ensure has built, unless that has been done.
// It is for a process of its own, which it leaves with a low priority.
func EnsurePack(ctx context.Context, root string, g guest.Guest) error {
	dir := PackDir(root, g)
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if _, err := pack.Open(dir); err == nil {
		return nil
	}

	giveWay()
	const thrifty = 20 // the compressor's tables are large, and would otherwise be matched by garbage
	debug.SetGCPercent(thrifty)
	snapshot, err := machine.ReadSnapshot(filepath.Dir(dir))
	if err != nil {
		return err
	}
	scratch := dir + ".new"
	if err := errors.Join(os.RemoveAll(dir), os.RemoveAll(scratch), os.Mkdir(scratch, 0o700)); err != nil {
		return err
	}
	if err := pack.Write(scratch, g, snapshot); err != nil {
		return errors.Join(err, os.RemoveAll(scratch))
	}
	return os.Rename(scratch, dir)
}
