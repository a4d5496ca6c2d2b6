package formats

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/archive"
)

// Open loads the problem in a folder, in a ZIP, or in a folder of a ZIP such as "contest.zip/sum".
// No link may lead outside it. Close the Closer when the Problem is no longer used.
func Open(path string) (*problems.Problem, io.Closer, error) {
	fsys, closer, err := mount(path)
	if err != nil {
		return nil, nil, err
	}
	p, err := Read(fsys, displayName(path))
	if err != nil {
		return nil, nil, errors.Join(err, closer.Close())
	}
	return p, closer, nil
}

// displayName keeps a path as it was typed, unless that hides the folder's name.
func displayName(path string) string {
	path = filepath.Clean(path)
	if base := filepath.Base(path); base == "." || base == ".." {
		if abs, err := filepath.Abs(path); err == nil {
			path = abs
		}
	}
	return filepath.ToSlash(path)
}

func mount(path string) (fs.FS, io.Closer, error) {
	outer, inner := filepath.Clean(path), "."
	info, err := os.Stat(outer)
	for ; err != nil && outer != filepath.Dir(outer); info, err = os.Stat(outer) {
		outer, inner = filepath.Dir(outer), filepath.Join(filepath.Base(outer), inner)
	}
	if err != nil || info.IsDir() && inner != "." {
		_, err = os.Stat(path)
		return nil, nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	if info.IsDir() {
		root, err := os.OpenRoot(path)
		if err != nil {
			return nil, nil, err
		}
		return root.FS(), root, nil
	}
	zip, err := archive.Open(outer, archive.Limits(DefaultLimits()))
	if err != nil {
		return nil, nil, err
	}
	fsys, err := fs.Sub(zip, filepath.ToSlash(inner))
	if err != nil {
		return nil, nil, errors.Join(err, zip.Close())
	}
	return fsys, zip, nil
}

// Limits bound what a ZIP unpacks to. A link counts as a copy of its target.
type Limits struct {
	Bytes int64
	Files int
}

// DefaultLimits are the limits of a ZIP that is read in place.
func DefaultLimits() Limits { return Limits{Bytes: 8 << 30, Files: 100_000} }

// Unpack writes the files of a ZIP into dir, which must be empty or absent. Links become copies.
// It writes all of them or none.
func Unpack(zipPath, dir string, limits Limits) error {
	zip, err := archive.Open(zipPath, archive.Limits(limits))
	if err != nil {
		return err
	}
	defer zip.Close()
	return create(dir, func(draft string) error {
		if err := os.CopyFS(draft, zip); err != nil {
			return fmt.Errorf("%s: %w", zipPath, err)
		}
		return nil
	})
}

func insideZip(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.IsDir()
}
