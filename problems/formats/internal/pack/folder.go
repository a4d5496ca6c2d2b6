package pack

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// These bound the work that many links to folders can cause.
const (
	maxDepth   = 32
	maxEntries = 500_000
)

type listing struct {
	visible []Node
	exact   map[string]Node
	folded  map[string]Node
}

// Get returns the first of the slash-separated paths that exists beneath n, in any letter case.
// If none does, it returns the missing node of the first.
func (n Node) Get(paths ...string) Node {
	for _, name := range paths {
		if found := n.get(name); found.Exists() {
			return found
		}
	}
	return Node{n.tree, path.Join(n.path, paths[0]), missing}
}

func (n Node) get(name string) Node {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(name) {
		n.Failf(": the path %q leaves the package: keep the file inside it", name)
		return Node{}
	}
	for part := range strings.SplitSeq(name, "/") {
		list := n.list()
		next, ok := list.exact[part]
		if !ok {
			next, ok = list.folded[Fold(part)]
		}
		if !ok {
			return Node{}
		}
		n = next
	}
	return n
}

// Children lists a folder in natural order, without hidden files and litter.
func (n Node) Children() []Node { return n.list().visible }

// Walk lists every file beneath a folder: its own first, then those of each folder in it.
func (n Node) Walk() []Node {
	var files, deeper []Node
	for _, child := range n.Children() {
		if child.IsDir() {
			deeper = append(deeper, child.Walk()...)
		} else if child.Usable() {
			files = append(files, child)
		}
	}
	return append(files, deeper...)
}

// Has reports whether a folder directly holds a file that matches.
func (n Node) Has(match func(Node) bool) bool {
	return slices.ContainsFunc(n.Children(), func(child Node) bool { return child.IsFile() && match(child) })
}

func (n Node) list() *listing {
	t := n.tree
	if known := t.listings[n.path]; known != nil {
		return known
	}
	list := &listing{exact: map[string]Node{}, folded: map[string]Node{}}
	if !n.Exists() || !n.Usable() || !n.IsDir() {
		return list
	}
	if strings.Count(n.path, "/") >= maxDepth || t.entries > maxEntries {
		n.Failf("is past the limit of %d nested folders or %d files: flatten it, or split the problem", maxDepth, maxEntries)
		return list
	}
	entries, err := fs.ReadDir(t.fsys, n.path)
	n.Fail(err)
	t.entries += len(entries)
	for _, entry := range entries {
		child := Node{tree: t, path: path.Join(n.path, entry.Name())}
		child.kind = child.kindOf(entry.Type())
		list.exact[entry.Name()], list.folded[Fold(entry.Name())] = child, child
		if !IsLitter(entry.Name()) {
			list.visible = append(list.visible, child)
		}
	}
	slices.SortFunc(list.visible, func(a, b Node) int { return Natural(a.path, b.path) })
	t.listings[n.path] = list
	return list
}

func (n Node) kindOf(mode fs.FileMode) kind {
	if mode&fs.ModeSymlink != 0 {
		if info, err := fs.Stat(n.tree.fsys, n.path); err == nil && !n.liesWithin(info) {
			mode = info.Mode()
		}
	}
	switch {
	case mode.IsDir():
		return folder
	case mode.IsRegular():
		return file
	}
	return unusable
}

func (n Node) liesWithin(target fs.FileInfo) bool {
	for above := n.path; target.IsDir() && above != "."; {
		above = path.Dir(above)
		if info, err := fs.Stat(n.tree.fsys, above); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	return false
}

// Usable reports whether the node can be read, and records the reason if not.
func (n Node) Usable() bool {
	switch n.kind {
	case file, folder:
		return true
	case missing:
		n.Failf("is missing")
	case unusable:
		target, err := fs.ReadLink(n.tree.fsys, n.path)
		if err != nil {
			n.Failf("is neither a file nor a folder")
		} else if _, err := fs.Stat(n.tree.fsys, n.path); errors.Is(err, fs.ErrNotExist) {
			n.Failf("is a link to %s, which is missing", target)
		} else {
			n.Failf("is a link to %s, which leaves the package or loops: put a copy in its place", target)
		}
	}
	return false
}

// IsLitter reports whether a name is hidden, or is one that archivers, editors and interpreters leave behind.
func IsLitter(name string) bool {
	switch strings.ToLower(name) {
	case "__macosx", "__pycache__", "thumbs.db", "desktop.ini":
		return true
	}
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~")
}

// Fold maps names that differ only in letter case or Unicode composition to one string.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// Natural orders names as people do, with 2 before 10.
func Natural(a, b string) int {
	for x, y := a, b; x != "" && y != ""; {
		p, q := leadingDigits(x), leadingDigits(y)
		if p == "" || q == "" {
			if x[0] != y[0] {
				return cmp.Compare(x[0], y[0])
			}
			x, y = x[1:], y[1:]
			continue
		}
		x, y = x[len(p):], y[len(q):]
		p, q = strings.TrimLeft(p, "0"), strings.TrimLeft(q, "0")
		if order := cmp.Or(cmp.Compare(len(p), len(q)), cmp.Compare(p, q)); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

func leadingDigits(s string) string {
	end := 0
	for end < len(s) && '0' <= s[end] && s[end] <= '9' {
		end++
	}
	return s[:end]
}
