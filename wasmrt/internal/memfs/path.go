package memfs

import "strings"

// Linux's limits.
const (
	maxName  = 255
	maxPath  = 4096
	maxLinks = 40
)

// A Place is where a path leads: a name in a directory, which may not exist yet.
type Place struct {
	Node *Node // nil if there is none

	dir     *Node
	name    string
	dirOnly bool // the path ended with a slash
}

// Find resolves a path from dir. With follow, a symbolic link at its end is resolved too.
// The Place is good until the next change.
func (f *FS) Find(dir *Node, path string, follow bool) (Place, error) {
	links := 0
	return f.find(dir, path, follow, &links)
}

func (f *FS) find(dir *Node, path string, follow bool, links *int) (Place, error) {
	switch {
	case path == "":
		return Place{}, ErrNotExist
	case len(path) >= maxPath:
		return Place{}, ErrNameTooLong
	case strings.ContainsRune(path, 0):
		return Place{}, ErrInvalid
	case path[0] == '/':
		dir = f.Root
	}
	place := Place{Node: dir, dir: dir, name: "."}
	for rest := strings.TrimLeft(path, "/"); rest != ""; {
		name, after, slash := strings.Cut(rest, "/")
		rest = strings.TrimLeft(after, "/")
		var err error
		if place, err = f.step(place.Node, name); err != nil {
			return Place{}, err
		}
		if place.Node != nil && place.Node.Kind == Symlink && (follow || slash) {
			if *links++; *links > maxLinks {
				return Place{}, ErrLoop
			}
			if place, err = f.find(place.dir, place.Node.Target, true, links); err != nil {
				return Place{}, err
			}
		}
		place.dirOnly = place.dirOnly || slash
	}
	if place.dirOnly && place.Node != nil && place.Node.Kind != Dir {
		return Place{}, ErrNotDir
	}
	return place, nil
}

func (f *FS) step(dir *Node, name string) (Place, error) {
	place := Place{dir: dir, name: name}
	switch {
	case dir == nil:
		return place, ErrNotExist
	case dir.Kind != Dir:
		return place, ErrNotDir
	case len(name) > maxName:
		return place, ErrNameTooLong
	case name == ".":
		place.Node = dir
	case name == "..":
		place.Node = f.Parent(dir)
	default:
		place.Node = dir.child(name)
	}
	return place, nil
}

// Parent is the directory that holds dir; that of the root is the root.
func (f *FS) Parent(dir *Node) *Node {
	if dir.parent == nil {
		return f.Root
	}
	return dir.parent
}
