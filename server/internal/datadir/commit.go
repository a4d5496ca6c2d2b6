package datadir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// A file system commits flushes that arrive together as one.
const parallelFlushes = 16

// Commit renames a finished file or folder into place, so that after any crash it is there whole or not at all.
func Commit(draft, path string) error {
	var flushes errgroup.Group
	flushes.SetLimit(parallelFlushes)
	err := filepath.WalkDir(draft, func(name string, entry fs.DirEntry, err error) error {
		if err == nil {
			flushes.Go(func() error { return flush(name, entry.IsDir()) })
		}
		return err
	})
	if err := errors.Join(err, flushes.Wait()); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	return flush(filepath.Dir(path), true)
}

func flush(path string, folder bool) error {
	access := os.O_RDONLY
	// Windows flushes only files, and only those open for writing.
	if runtime.GOOS == "windows" {
		if folder {
			return nil
		}
		access = os.O_RDWR
	}
	file, err := os.OpenFile(path, access, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
