package catalog

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/grading"
)

// A Source holds problems that are kept outside the server, each known by a slash-separated path.
type Source interface {
	paths() ([]string, error)
	// fingerprint changes whenever the problem's files do.
	fingerprint(path string) string
	open(path string) (*problems.Problem, io.Closer, error)
}

// A Checkout is a folder or ZIP with problems in any format anywhere beneath it.
type Checkout struct {
	course grading.Served
	// shown leaves no test hidden.
	shown bool
}

// NewCheckout judges tasks in stepik-grader's formats as `tryout grade` does. Unless shown, it hides their tests,
// and gives programs none of the files beside them.
func NewCheckout(root string, course formats.Course, languages *language.Catalog, shown bool) Checkout {
	return Checkout{grading.Served{Course: course, Languages: languages, Root: filepath.Clean(root), Neighbours: shown}, shown}
}

// Paths begin with the checkout's own name, which is the ID when the checkout is itself one problem.
func (c Checkout) paths() ([]string, error) {
	found, err := formats.Find(c.course.Root)
	found = slices.DeleteFunc(found, c.insideData)
	for i := 0; i < len(found) && err == nil; i++ {
		found[i], err = filepath.Rel(filepath.Dir(c.course.Root), found[i])
		found[i] = filepath.ToSlash(found[i])
	}
	return found, err
}

// A data folder or a backup may lie in the checkout. Its revisions, drafts among them, are not the checkout's to publish.
func (c Checkout) insideData(place string) bool {
	for ; len(place) >= len(c.course.Root) && place != filepath.Dir(place); place = filepath.Dir(place) {
		if isData(place) {
			return true
		}
	}
	return false
}

func isData(place string) bool { return datadir.Dir(place).MustExist() == nil }

func (c Checkout) locate(path string) string {
	return filepath.Join(filepath.Dir(c.course.Root), filepath.FromSlash(path))
}

func (c Checkout) open(path string) (*problems.Problem, io.Closer, error) {
	p, closer, err := c.course.Open(c.locate(path))
	if err == nil && c.shown {
		for i := range p.Tests {
			p.Tests[i].Visible = true
		}
	}
	return p, closer, err
}

// The settings are part of it, so that a server which is started with others publishes each problem again.
func (c Checkout) fingerprint(path string) string {
	place := c.locate(path)
	parts := []any{c.shown, c.course.Limits, c.course.Encoding, c.stateOf(place, isForeign)}
	if above := c.course.Outside(place); above != "" {
		parts = append(parts, c.stateOf(above, func(dir string) bool { return dir != above }))
	}
	return fmt.Sprint(parts)
}

func isForeign(dir string) bool { return filepath.Base(dir) == ".git" || isData(dir) }

func (c Checkout) stateOf(place string, skip func(dir string) bool) string {
	info, err := os.Stat(place)
	for err != nil && place != filepath.Dir(c.course.Root) { // it lies inside a ZIP
		place = filepath.Dir(place)
		info, err = os.Stat(place)
	}
	if err == nil && !info.IsDir() {
		return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	files := os.DirFS(place)
	return hashFiles(files, func(dir string) bool { return skip(filepath.Join(place, dir)) }, func(name string) string {
		info, err := fs.Stat(files, name)
		if err != nil {
			return err.Error()
		}
		return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	})
}

// A Library is a file system that never changes, with one problem in each top folder.
type Library struct{ fs.FS }

func (l Library) paths() ([]string, error) { return fs.Glob(l.FS, "*") }

func (l Library) open(path string) (*problems.Problem, io.Closer, error) {
	files, err := fs.Sub(l.FS, path)
	if err != nil {
		return nil, nil, err
	}
	p, err := formats.Read(files, path)
	return p, io.NopCloser(nil), err
}

// Embedded files have no times, so their content must do.
func (l Library) fingerprint(path string) string {
	files, _ := fs.Sub(l.FS, path) // the path is one of its own
	return hashFiles(files, func(string) bool { return false }, func(name string) string {
		content, _ := fs.ReadFile(files, name)
		return string(content)
	})
}

// hashFiles takes a failure for part of the state, and leaves reporting it to whoever opens the problem.
func hashFiles(files fs.FS, skip func(dir string) bool, describe func(name string) string) string {
	hash := sha256.New()
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			fmt.Fprintln(hash, err)
		case entry.IsDir() && skip(name):
			return fs.SkipDir
		case !entry.IsDir():
			fmt.Fprintln(hash, name, describe(name))
		}
		return nil
	})
	return hex.EncodeToString(hash.Sum(nil))
}
