package memfs

import (
	"cmp"
	"io"
	"slices"
)

// Kind says what a Node is.
type Kind uint8

// The kinds of Node.
const (
	File Kind = iota
	Dir
	Symlink
	Device // has no content here: whoever opens it knows it by its name
)

// A Node is a file of any kind, apart from the names that it has.
type Node struct {
	Kind               Kind
	Inode              uint64
	Links              int
	Accessed, Modified int64  // nanoseconds since 1970
	Target             string // of a Symlink; the name of a Device

	writable bool
	opened   int

	size   int64
	data   []byte
	source io.ReaderAt // stands in for data until the first change

	parent  *Node // nil at the root and just beneath it, so that trees can share those directories
	entries []Entry
	byName  map[string]Entry
	cursor  uint64
	load    func() // fills a shared directory, once
}

// An Entry is a name in a directory.
type Entry struct {
	Name string
	Node *Node
	// Cursor grows with each entry made, so that a listing can go on from one that has since been removed.
	Cursor uint64
}

// NewFile makes a read-only file that is in no directory.
func NewFile(size int64, source io.ReaderAt) *Node {
	return &Node{Kind: File, size: size, source: source}
}

// Size is the length of a file's content or of a link's target.
func (n *Node) Size() int64 {
	if n.Kind == Symlink {
		return int64(len(n.Target))
	}
	return n.size
}

// Writable reports whether the node may be changed.
func (n *Node) Writable() bool { return n.writable }

// After lists, oldest first, a directory's entries beyond cursor. The list is good until the next change.
func (n *Node) After(cursor uint64) []Entry {
	n.fill()
	i, found := n.position(cursor)
	if found {
		i++
	}
	return n.entries[i:]
}

func (n *Node) position(cursor uint64) (int, bool) {
	return slices.BinarySearchFunc(n.entries, cursor, func(e Entry, cursor uint64) int { return cmp.Compare(e.Cursor, cursor) })
}

func (n *Node) fill() {
	if n.load != nil {
		n.load()
	}
}

func (n *Node) child(name string) *Node {
	n.fill()
	return n.byName[name].Node
}

func (n *Node) attach(name string, child *Node) {
	if n.byName == nil {
		n.byName = map[string]Entry{}
	}
	n.cursor++
	entry := Entry{Name: name, Node: child, Cursor: n.cursor}
	n.entries = append(n.entries, entry)
	n.byName[name] = entry
}

func (n *Node) detach(name string) {
	i, _ := n.position(n.byName[name].Cursor)
	n.entries = slices.Delete(n.entries, i, i+1)
	delete(n.byName, name)
	if len(n.entries) < cap(n.entries)/4 { // or emptied directories would hold memory beyond the limits
		kept := n.entries
		n.entries, n.byName = slices.Clone(kept), make(map[string]Entry, len(kept))
		for _, entry := range kept {
			n.byName[entry.Name] = entry
		}
	}
}
