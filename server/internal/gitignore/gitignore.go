// Package gitignore keeps private files out of whatever repository they may come to lie in.
package gitignore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var special = regexp.MustCompile(`[\\*?\[ ]`)

// Add names a file in the .gitignore beside it, unless that does already.
func Add(path string) error {
	list := filepath.Join(filepath.Dir(path), ".gitignore")
	if info, err := os.Lstat(list); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file, so git would not read it: remove it", list)
	}
	old, err := os.ReadFile(list)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	name := special.ReplaceAllString(filepath.Base(path), `\$0`)
	for line := range strings.Lines(string(old)) {
		if strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "/") == name {
			return nil
		}
	}
	entry := "/" + name + "\n"
	if len(old) > 0 && old[len(old)-1] != '\n' {
		entry = "\n" + entry
	}
	file, err := os.OpenFile(list, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(entry)
	return errors.Join(err, file.Close())
}
