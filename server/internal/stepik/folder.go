package stepik

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// A folder is a task's. Nothing is written over a file that has anything in it.
type folder struct {
	root  *os.Root
	saved *Saved
}

// fill writes a file that is absent or blank, and reports whether the file now has that content.
func (f folder) fill(name, content string) (bool, error) {
	old, err := f.root.ReadFile(name)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return false, err
	case len(bytes.TrimSpace(old)) > 0:
		return string(old) == content, nil
	}
	return true, f.root.WriteFile(name, []byte(content), 0o666)
}

// offer is fill that tells the learner if their file was kept.
func (f folder) offer(name, content string) error {
	filled, err := f.fill(name, content)
	if err == nil && !filled {
		f.saved.note("%s differs from Stepik's, and is kept as it is", name)
	}
	return err
}

// update makes name hold the parts, where "" is name itself. If it holds something else, that is moved aside first.
func (f folder) update(name string, parts files) error {
	current := true
	for part, content := range parts {
		old, err := f.root.ReadFile(filepath.Join(name, part))
		current = current && err == nil && string(old) == content
	}
	if current {
		return nil
	}
	if f.has(name) {
		backup := name + ".bak"
		for n := 2; f.has(backup); n++ {
			backup = name + ".bak" + strconv.Itoa(n)
		}
		if err := f.root.Rename(name, backup); err != nil {
			return err
		}
		f.saved.note("%s differed from Stepik's, and is now %s", name, backup)
	}
	for part, content := range parts {
		path := filepath.Join(name, part)
		if err := errors.Join(f.root.MkdirAll(filepath.Dir(path), 0o777), f.root.WriteFile(path, []byte(content), 0o666)); err != nil {
			return err
		}
	}
	return nil
}

func (f folder) has(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}
