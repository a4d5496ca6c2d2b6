package formats

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/archive"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/noldoj"
)

// Open loads the problem in a folder, a ZIP, a folder of a ZIP such as "contest.zip/sum", or NoldOJ's JSON file.
// No link may lead outside it. Close the Closer when the Problem is no longer used.
func Open(path string) (*problems.Problem, io.Closer, error) { return Course{}.Open(path) }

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
	if inner == "." && strings.EqualFold(filepath.Ext(outer), ".json") {
		return mountExport(outer, info.Size())
	}
	zip, err := archive.Open(outer, DefaultLimits())
	if err != nil {
		return nil, nil, err
	}
	fsys, err := fs.Sub(zip, filepath.ToSlash(inner))
	if err != nil {
		return nil, nil, errors.Join(err, zip.Close())
	}
	return fsys, zip, nil
}

// mountExport presents a problem that NoldOJ exported as one file.
func mountExport(path string, size int64) (fs.FS, io.Closer, error) {
	if size > pack.MaxText {
		return nil, nil, fmt.Errorf("%s is larger than %d MiB: export the problem as a ZIP", path, pack.MaxText>>20)
	}
	return exportFolder{fstest.MapFS{noldoj.ExportName: {}}, path}, io.NopCloser(nil), nil
}

// An exportFolder lists one file, which stays on the disk at path.
type exportFolder struct {
	listing fs.FS
	path    string
}

func (f exportFolder) Open(name string) (fs.File, error) {
	if name == noldoj.ExportName {
		return os.Open(f.path)
	}
	return f.listing.Open(name)
}

// Limits bound what a ZIP unpacks to. A link counts as a copy of its target.
type Limits = archive.Limits

// DefaultLimits are the limits of a ZIP that is read in place.
func DefaultLimits() Limits { return Limits{Bytes: 8 << 30, Files: 100_000} }

// Unpack writes the files of a ZIP into dir, which must be empty or absent. Links become copies.
// It writes all of them or none.
func Unpack(zipPath, dir string, limits Limits) error {
	zip, err := archive.Open(zipPath, limits)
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
