package own

import (
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/sandbox"
)

// A disk writes new files beneath a root, and keeps the first failure.
type disk struct {
	root  *os.Root
	taken map[string]bool
	err   error
}

func (d *disk) files(dir string, files []sandbox.File) {
	for _, f := range files {
		d.file(path.Join(dir, f.Name), f.Content)
	}
}

func (d *disk) file(name string, content *sandbox.Blob) {
	if d.err == nil {
		d.err = d.root.MkdirAll(path.Dir(name), 0o755)
	}
	if d.err != nil {
		return
	}
	file, err := d.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err == nil {
		_, err = content.WriteTo(file)
		err = errors.Join(err, file.Close())
	}
	d.err = err
}

// unique returns stem, numbered if need be so that with ext it is a new name even where case is ignored.
func (d *disk) unique(stem, ext string) string {
	name := stem
	for n := 2; d.taken[pack.Fold(name+ext)]; n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	d.taken[pack.Fold(name+ext)] = true
	return name
}

// portable rewrites a path so that every system stores it, no reader skips it, and it is no pattern.
func portable(name string) string {
	if name == "" {
		return ""
	}
	parts := strings.Split(strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`\:*?"<>|[`, r) {
			return '_'
		}
		return r
	}, name), "/")
	for i, part := range parts {
		if part == "" || pack.IsLitter(part) {
			parts[i] = "_" + part + "_"
		}
	}
	return strings.Join(parts, "/")
}
