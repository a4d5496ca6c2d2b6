package catalog

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/datadir"
)

// A folder holds a problem's files: a revision, or the draft of one.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

func (f folder) fs() fs.FS { return os.DirFS(string(f)) }

func (f folder) files() ([]api.FileInfo, error) {
	files := []api.FileInfo{}
	err := fs.WalkDir(f.fs(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			files = append(files, api.FileInfo{Name: name, Size: info.Size()})
		}
		return err
	})
	return files, err
}

func checkName(name string) error {
	if err := sandbox.CheckName(name); err != nil {
		return api.Invalid("invalid_files", "%v", err)
	}
	if !filepath.IsLocal(name) {
		return api.Invalid("invalid_files", "%q means a device on this server's system: rename the file.", name)
	}
	return nil
}

// A nameSet holds the names of one request's files. Of two with the same, one would be lost without a word.
type nameSet map[string]bool

func (s nameSet) add(name string) error {
	if s[name] {
		return api.Invalid("invalid_files", "%.200s is given twice: give each file and each test a name of its own.", name)
	}
	s[name] = true
	return nil
}

// write removes any old file first, since that is shared with earlier revisions.
func (f folder) write(name string, content io.Reader) error {
	if err := checkName(name); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o700); err != nil {
		return invalid(err)
	}
	if err := os.Remove(f.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return invalid(err)
	}
	file, err := os.OpenFile(f.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return invalid(err)
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

func (f folder) writeAll(files []api.ProblemFile) error {
	given := nameSet{}
	for _, file := range files {
		if err := given.add(file.Name); err != nil {
			return err
		}
		if file.Content != "" && len(file.Data) > 0 {
			return api.Invalid("invalid_files", "%.200s has both content and data: give one.", file.Name)
		}
		if err := f.write(file.Name, io.MultiReader(strings.NewReader(file.Content), bytes.NewReader(file.Data))); err != nil {
			return err
		}
	}
	return nil
}

// link makes a file the same as one elsewhere, without taking space for it.
func (f folder) link(name, original string) error {
	if err := errors.Join(os.MkdirAll(filepath.Dir(f.path(name)), 0o700), os.RemoveAll(f.path(name))); err != nil {
		return err
	}
	return datadir.LinkOrCopy(original, f.path(name))
}

// share links each file that has not changed to the previous revision's, and reports whether that is all of them.
func (f folder) share(previous folder) (same bool, err error) {
	now, err := f.files()
	if err != nil {
		return false, err
	}
	before, err := previous.files()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	same = slices.Equal(now, before)
	for _, file := range now {
		if !SameFile(f.fs(), previous.fs(), file.Name) {
			same = false
		} else if err := f.link(file.Name, previous.path(file.Name)); err != nil {
			return false, err
		}
	}
	return same, nil
}
