package warden

import (
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

// collect lists the regular files that the patterns choose, and their total size.
// No program is alive to swap one for a link, and the host's files are not in this namespace.
func collect(patterns []string) (files []wire.File, total int64, err error) {
	if len(patterns) == 0 {
		return nil, 0, nil
	}
	spec := sandbox.Spec{Collect: patterns}
	err = fs.WalkDir(os.DirFS(sandbox.WorkDir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case sandbox.CheckName(name) != nil && entry.IsDir():
			return fs.SkipDir
		case sandbox.CheckName(name) != nil || !entry.Type().IsRegular() || !spec.Collects(name):
			return nil
		}
		info, err := entry.Info()
		if err == nil {
			files = append(files, wire.File{Name: name, Size: info.Size(), Executable: info.Mode()&0o100 != 0})
			total += info.Size()
		}
		return err
	})
	slices.SortFunc(files, func(a, b wire.File) int { return strings.Compare(a.Name, b.Name) })
	return files, total, err
}

func contentsOf(files []wire.File) []io.WriterTo {
	contents := make([]io.WriterTo, len(files))
	for i, file := range files {
		contents[i] = sandbox.Lazy(file.Size, func() (io.ReadCloser, error) { return os.Open(path.Join(sandbox.WorkDir, file.Name)) })
	}
	return contents
}
