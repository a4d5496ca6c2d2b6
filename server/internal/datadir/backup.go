package datadir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tryout-judge/tryout/server/internal/store"
)

// Backup copies the folder to a new one that a server can start from. It is safe while a server runs.
func (d Dir) Backup(to string) error {
	if err := d.MustExist(); err != nil {
		return err
	}
	to = filepath.Clean(to)
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s already exists: name a new folder for the backup", to)
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(to), filepath.Base(to)+".partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := d.copyTo(Dir(draft)); err != nil {
		return fmt.Errorf("backing up to %s: %w", to, err)
	}
	return Commit(draft, to)
}

// The database goes first: each revision that it names was in place before it was named, and is never removed.
func (d Dir) copyTo(backup Dir) error {
	if err := store.Snapshot(d.Database(), backup.Database()); err != nil {
		return err
	}
	if err := errors.Join(backup.hideFromGit(), copyFile(d.secretFile(), backup.secretFile())); err != nil {
		return err
	}
	for _, madeOnFirstUse := range []func(Dir) string{Dir.ltiKeyFile, Dir.MissingCards} {
		if err := copyFile(madeOnFirstUse(d), madeOnFirstUse(backup)); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return copyRevisions(d.Problems(), backup.Problems())
}
