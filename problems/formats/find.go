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
// wherever that leads.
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
	format := recognise(dir, inferred)
	// A stray test does not make a problem of a whole course.
	if format != nil && (format.evidence == declared || !declaredBeneath(dir)) {
		return []string{filepath.Join(f.path, dir.Path())}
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
			if err != nil { // listed, so that opening it reports the fault without hiding the other problems
				inside = []string{path}
			}
			found = append(found, inside...)
		case f.onDisk && info.Mode()&fs.ModeSymlink != 0 && holds(path, isProblem):
			found = append(found, path)
		}
	}
	return found
}

func declaredBeneath(dir pack.Node) bool {
	return slices.ContainsFunc(dir.Children(), func(child pack.Node) bool {
		return child.IsDir() && (recognise(child, declared) != nil || declaredBeneath(child))
	})
}
