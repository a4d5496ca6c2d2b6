package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"
)

// maxNameBytes is the longest name that every supported file system stores.
const maxNameBytes = 255

// Validate reports what would make a runner refuse the Spec.
func (s Spec) Validate() error {
	if len(s.Args) == 0 {
		return errors.New("no program to run")
	}
	if l := s.Limits; l.CPU <= 0 || l.Wall <= 0 || l.Memory <= 0 || l.Output <= 0 || l.Disk <= 0 || l.Processes <= 0 {
		return fmt.Errorf("every limit must be positive, but they are %+v", l)
	}
	return CheckFiles(s.Files)
}

// CheckFiles reports the first file that cannot take its place in a work folder.
func CheckFiles(files []File) error {
	taken := make(map[string]bool, len(files))
	for _, file := range files {
		if err := CheckName(file.Name); err != nil {
			return err
		}
		if taken[file.Name] {
			return fmt.Errorf("two files are named %q: rename one", file.Name)
		}
		taken[file.Name] = true
	}
	for _, file := range files {
		for dir := path.Dir(file.Name); dir != "."; dir = path.Dir(dir) {
			if taken[dir] {
				return fmt.Errorf("%q is both a file and the folder of %q: rename one", dir, file.Name)
			}
		}
	}
	return nil
}

// CheckName reports why name is not a path that stays inside a work folder on every system.
func CheckName(name string) error {
	switch {
	case len(name) > maxNameBytes:
		return fmt.Errorf("file name %.40q… is longer than %d bytes", name, maxNameBytes)
	case name == "." || !fs.ValidPath(name):
		return fmt.Errorf("file name %q must be a path inside the work folder, such as main.py or lib/util.py", name)
	case strings.ContainsAny(name, `\:`) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("file name %q has a backslash, a colon or a control character", name)
	}
	return nil
}

// Collects reports whether the work folder's file of that name is one to return.
func (s Spec) Collects(name string) bool {
	for _, pattern := range s.Collect {
		subject := name
		if !strings.Contains(pattern, "/") {
			subject = path.Base(name)
		}
		if ok, _ := path.Match(pattern, subject); ok {
			return true
		}
	}
	return false
}
