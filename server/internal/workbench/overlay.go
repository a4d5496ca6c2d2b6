package workbench

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// An overlay is a revision as an edit would leave it. It copies nothing, however large the tests are.
type overlay struct {
	saved   fs.FS
	written fstest.MapFS
	deleted map[string]bool
}

// draftFiles is where the caller's right to the problem is checked.
func (s *Service) draftFiles(caller auth.Caller, id string, draft api.Edit) (fs.FS, error) {
	saved, err := s.Problems.Files(caller, id, draft.Revision)
	if err != nil {
		return nil, err
	}
	if len(draft.Write)+len(draft.Delete) > s.MaxFiles {
		return nil, api.TooLarge("too_many_files", "An edit may have %d files.", s.MaxFiles)
	}
	return newOverlay(saved, draft)
}

func newOverlay(saved fs.FS, draft api.Edit) (fs.FS, error) {
	o := overlay{saved, fstest.MapFS{}, map[string]bool{}}
	for _, name := range draft.Delete {
		o.deleted[name] = true
	}
	for _, file := range draft.Write {
		if err := sandbox.CheckName(file.Name); err != nil {
			return nil, api.Invalid("invalid_files", "%v", err)
		}
		o.written[file.Name] = &fstest.MapFile{Data: append([]byte(file.Content), file.Data...)}
	}
	return o, nil
}

// hides reports whether the edit replaces or deletes a saved file or folder.
func (o overlay) hides(name string) bool {
	for above := name; above != "." && above != "/"; above = path.Dir(above) {
		if o.deleted[above] {
			return true
		}
	}
	return o.written[name] != nil
}

func (o overlay) Open(name string) (fs.File, error) {
	if !o.hides(name) {
		if file, err := o.saved.Open(name); err == nil {
			return file, nil
		}
	}
	return o.written.Open(name)
}

func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, errWritten := o.written.ReadDir(name)
	saved, errSaved := fs.ReadDir(o.saved, name)
	if errSaved != nil || o.hides(name) {
		return entries, errWritten
	}
	for _, entry := range saved {
		if !o.hides(path.Join(name, entry.Name())) {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}
