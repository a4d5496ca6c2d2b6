package datadir

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// copyRevisions keeps the hard links by which revisions share their unchanged files.
// Without them, a large problem whose statement was saved a hundred times would take a hundred times the space.
func copyRevisions(from, to string) error {
	type original struct {
		info fs.FileInfo
		copy string
	}
	type likeness struct{ size, modified int64 }
	copied := map[likeness][]original{}
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		target := filepath.Join(to, name)
		if entry.IsDir() {
			return os.Mkdir(target, 0o700)
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		like := likeness{info.Size(), info.ModTime().UnixNano()}
		same := slices.IndexFunc(copied[like], func(o original) bool { return os.SameFile(o.info, info) })
		if same >= 0 {
			return LinkOrCopy(copied[like][same].copy, target)
		}
		copied[like] = append(copied[like], original{info, target})
		return copyFile(filepath.Join(from, name), target)
	})
}

// LinkOrCopy gives a file that never changes a second name, or a copy on a file system without hard links.
func LinkOrCopy(from, to string) error {
	if os.Link(from, to) == nil {
		return nil
	}
	return copyFile(from, to)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
