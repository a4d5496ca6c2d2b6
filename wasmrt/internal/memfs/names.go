package memfs

import "strings"

// Create makes an empty file.
func (f *FS) Create(at Place) (*Node, error) {
	file := f.node(File)
	return file, f.add(at, file)
}

// Mkdir makes an empty directory.
func (f *FS) Mkdir(at Place) error { return f.add(at, f.node(Dir)) }

// Symlink makes a symbolic link to target.
func (f *FS) Symlink(at Place, target string) error {
	switch {
	case target == "":
		return ErrNotExist
	case len(target) >= maxPath:
		return ErrNameTooLong
	case int64(len(target)) > f.freeBytes:
		return f.noSpace()
	}
	link := f.node(Symlink)
	link.Target = target
	if err := f.add(at, link); err != nil {
		return err
	}
	f.freeBytes -= link.Size()
	return nil
}

// Link gives a file one more name.
func (f *FS) Link(at Place, n *Node) error {
	if n.Kind == Dir || !n.writable {
		return ErrPermission
	}
	return f.add(at, n)
}

func (f *FS) add(at Place, n *Node) error {
	switch {
	case at.Node != nil:
		return ErrExist
	case !at.dir.writable:
		return ErrReadOnly
	case at.dir.Links == 0:
		return ErrNotExist
	case at.dirOnly && n.Kind != Dir:
		return ErrIsDir
	case f.freeEntries == 0:
		return f.noSpace()
	}
	f.link(at.dir, at.name, n)
	return nil
}

// Unlink removes a name of anything but a directory.
func (f *FS) Unlink(at Place) error {
	if at.Node != nil && at.Node.Kind == Dir {
		return ErrIsDir
	}
	if err := at.removable(); err != nil {
		return err
	}
	f.remove(at)
	return nil
}

// Rmdir removes an empty directory.
func (f *FS) Rmdir(at Place) error {
	switch err := at.removable(); {
	case err != nil:
		return err
	case at.Node.Kind != Dir:
		return ErrNotDir
	case len(at.Node.entries) > 0:
		return ErrNotEmpty
	}
	f.remove(at)
	return nil
}

// Rename moves a name, replacing what is at its new place.
func (f *FS) Rename(from, to Place) error {
	if err := from.removable(); err != nil {
		return err
	}
	switch isDir := from.Node.Kind == Dir; {
	case !to.dir.writable:
		return ErrReadOnly
	case to.dir.Links == 0:
		return ErrNotExist
	case from.Node == to.Node:
		return nil
	case isDir && to.dir.within(from.Node):
		return ErrInvalid
	case !isDir && to.dirOnly:
		return ErrNotDir
	case to.Node != nil:
		replace := f.Unlink
		if isDir {
			replace = f.Rmdir
		}
		if err := replace(to); err != nil {
			return err
		}
	}
	f.link(to.dir, to.name, from.Node)
	f.remove(from)
	return nil
}

func (p Place) removable() error {
	switch {
	case p.Node == nil:
		return ErrNotExist
	case p.name == "." || p.name == "..":
		return ErrInvalid
	case !p.dir.writable:
		return ErrReadOnly
	}
	return nil
}

func (n *Node) within(dir *Node) bool {
	for ; n != nil; n = n.parent {
		if n == dir {
			return true
		}
	}
	return false
}

func (f *FS) link(dir *Node, name string, n *Node) {
	dir.attach(strings.Clone(name), n) // a name must not keep its whole path in memory
	dir.Modified = now()
	f.freeEntries--
	n.Links++
	if n.Kind == Dir {
		n.parent = dir
	}
}

func (f *FS) remove(at Place) {
	at.dir.detach(at.name)
	at.dir.Modified = now()
	f.freeEntries++
	if at.Node.Links--; at.Node.Links == 0 {
		at.Node.parent = nil
	}
	f.reclaim(at.Node)
}
