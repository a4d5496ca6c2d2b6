// Package memfs is a POSIX-like file system in memory: a few writable folders, within a limit,
// over a read-only base. It touches nothing of the host.
package memfs

import (
	"io"
	"iter"
	"path"
	"strings"
	"time"
)

// MaxEntries is how many names a program may add, because an empty file costs memory too.
const MaxEntries = 10_000

// An FS belongs to one program, and is not safe for concurrent use.
type FS struct {
	Root *Node

	freeBytes   int64
	freeEntries int
	filled      bool
	inodes      uint64
}

// New makes a file system with empty writable folders of the given names at its root,
// to which a program may add limit bytes.
func New(base *Base, limit int64, folders ...string) *FS {
	f := &FS{freeBytes: limit, freeEntries: MaxEntries}
	f.Root = f.node(Dir)
	f.Root.writable, f.Root.Links = false, 1
	for _, entry := range base.root.entries {
		f.Root.attach(entry.Name, entry.Node)
	}
	for _, name := range folders {
		folder := f.node(Dir)
		folder.Links = 1
		f.Root.attach(name, folder)
	}
	return f
}

func now() int64 { return time.Now().UnixNano() }

func (f *FS) node(kind Kind) *Node {
	f.inodes++
	t := now()
	return &Node{Kind: kind, Inode: f.inodes, Accessed: t, Modified: t, writable: true}
}

// Filled reports whether anything has been refused for lack of space.
func (f *FS) Filled() bool { return f.filled }

// Put provides a file, and the folders above it, without counting them against the limits.
// The name is clean, is relative to the root, and clashes with no other.
func (f *FS) Put(name string, size int64, source io.ReaderAt) {
	dir := f.Root
	for {
		first, rest, deeper := strings.Cut(name, "/")
		if !deeper {
			break
		}
		if dir.child(first) == nil {
			f.freeEntries++
			f.link(dir, first, f.node(Dir))
		}
		dir, name = dir.child(first), rest
	}
	file := f.node(File)
	file.size, file.source = size, source
	f.freeEntries++
	f.link(dir, name, file)
}

// Files yields the regular files beneath a directory by their paths from it. It follows no link,
// and leaves out what is too deep for a path to name.
func (n *Node) Files() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) { n.walk("", yield) }
}

func (n *Node) walk(prefix string, yield func(string, *Node) bool) bool {
	for _, entry := range n.After(0) {
		switch name := path.Join(prefix, entry.Name); {
		case len(name) >= maxPath:
		case entry.Node.Kind == Dir && !entry.Node.walk(name, yield), entry.Node.Kind == File && !yield(name, entry.Node):
			return false
		}
	}
	return true
}

// Hold keeps a node's content, whatever becomes of its names, until Release.
func (f *FS) Hold(n *Node) {
	if n.writable {
		n.opened++
	}
}

// Release undoes Hold.
func (f *FS) Release(n *Node) {
	if n.writable {
		n.opened--
		f.reclaim(n)
	}
}

func (f *FS) reclaim(n *Node) {
	if n.Links == 0 && n.opened == 0 {
		f.freeBytes += n.Size()
	}
}

func (f *FS) noSpace() error {
	f.filled = true
	return ErrNoSpace
}
