package formats

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

// Find lists the problems in or beneath a folder or ZIP, in natural order, as paths that Open takes.
// It recognises them without loading them. It searches the ZIPs that it meets, and follows a link to a problem
// wherever that leads. What it cannot read it lists, so that Open reports the fault and no other problem is lost.
//
// Folders of bare test pairs are problems of their own, except in a ZIP, where they are the groups of one.
func Find(path string) ([]string, error) {
	fsys, closer, err := mount(path)
	if err != nil {
		return nil, err
	}
	defer closer.Close()
	info, err := os.Stat(path)
	search := finder{fsys: fsys, path: path, onDisk: err == nil && info.IsDir()}
	top := pack.Root(fsys, displayName(path))
	if _, f := unwrap(top); f != nil && !search.onDisk {
		return []string{path}, nil
	}
	return search.in(top), nil
}

type finder struct {
	fsys   fs.FS
	path   string
	onDisk bool
}

func (f finder) in(dir pack.Node) []string {
	self := []string{filepath.Join(f.path, dir.Path())}
	if dir = dir.Afresh(); standsAlone(dir) {
		return self
	}
	var found []string
	for _, child := range dir.Children() {
		path := filepath.Join(f.path, child.Path())
		info, err := fs.Lstat(f.fsys, child.Path())
		switch {
		case err != nil || child.Name() == "node_modules":
		case info.IsDir():
			found = append(found, f.in(child)...)
		case f.onDisk && child.Ext() == ".zip":
			inside, err := Find(path)
			if err != nil {
				inside = []string{path}
			}
			found = append(found, inside...)
		case f.onDisk && info.Mode()&fs.ModeSymlink != 0 && holds(path, standsAlone):
			found = append(found, path)
		}
	}
	if len(found) == 0 && dir.Err() != nil {
		return self
	}
	return found
}

// standsAlone reports whether a folder is one problem. A stray test does not make one of a whole course.
func standsAlone(dir pack.Node) bool {
	f := recognise(dir, inferred)
	return f != nil && (f.evidence == declared || !declaredBeneath(dir))
}

func declaredBeneath(dir pack.Node) bool {
	return slices.ContainsFunc(dir.Children(), func(child pack.Node) bool {
		return child.IsDir() && (recognise(child, declared) != nil || declaredBeneath(child))
	})
}
