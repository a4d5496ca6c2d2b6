package formats

import (
	"path/filepath"

	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

// Find lists the problems in or beneath a folder or ZIP, in natural order, as paths that Open takes.
// It recognises them without loading them. Every ZIP that it meets is searched too.
func Find(path string) ([]string, error) {
	fsys, closer, err := mount(path)
	if err != nil {
		return nil, err
	}
	defer closer.Close()
	top := pack.Root(fsys, displayName(path))
	if _, f := unwrap(top); f != nil && isZip(path) {
		return []string{path}, nil
	}
	return find(top, path), nil
}

func find(dir pack.Node, path string) []string {
	if recognise(dir) != nil {
		return []string{path}
	}
	var found []string
	for _, child := range dir.Children() {
		inner := filepath.Join(path, child.Name())
		if child.IsDir() && child.Name() != "node_modules" {
			found = append(found, find(child, inner)...)
		} else if child.IsFile() && isZip(child.Name()) && !insideZip(path) {
			inside, err := Find(inner)
			if err != nil { // listed, so that opening it reports the fault without hiding the other problems
				inside = []string{inner}
			}
			found = append(found, inside...)
		}
	}
	return found
}
