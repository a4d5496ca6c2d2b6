// Package pack is a problem package as its readers see it: letter case and the litter of archivers do not matter,
// text is clean, and every complaint names its file.
//
// The first failure is kept and the call returns an empty value, so a reader runs straight through
// and its caller asks Err once.
package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/tryout-judge/tryout/sandbox"
)

// A Node is a file or folder of a package, or the place where one is missing.
type Node struct {
	tree *tree
	path string
	kind kind
}

type kind uint8

const (
	missing kind = iota
	file
	folder
	unusable // a link that leads nowhere or outside, a device, a pipe
)

// tree is the state that the nodes of one package share.
type tree struct {
	fsys     fs.FS
	name     string
	encoding encoding.Encoding
	listings map[string]*listing
	entries  int
	data     map[string]*sandbox.Blob
	warnings []string
	warned   map[string]bool
	err      error
}

// Root returns the top folder of fsys. Messages call it name.
func Root(fsys fs.FS, name string) Node {
	t := &tree{fsys: fsys, name: name, listings: map[string]*listing{}, data: map[string]*sandbox.Blob{}}
	return Node{t, ".", folder}
}

// SetEncoding names the encoding in which Encoded reads the whole package's files.
func (n Node) SetEncoding(e encoding.Encoding) { n.tree.encoding = e }

// Afresh returns the same node with no memory of faults, warnings or files read.
func (n Node) Afresh() Node {
	n.tree = Root(n.tree.fsys, n.tree.name).tree
	return n
}

// Exists reports whether there is anything at this place.
func (n Node) Exists() bool { return n.kind != missing }

// IsDir reports whether the node is a folder.
func (n Node) IsDir() bool { return n.kind == folder }

// IsFile reports whether the node is there and is no folder.
func (n Node) IsFile() bool { return n.Exists() && !n.IsDir() }

// Path is the node's path from the root.
func (n Node) Path() string { return n.path }

// Name is the last part of the path.
func (n Node) Name() string {
	if n.path == "." {
		return path.Base(n.tree.name)
	}
	return path.Base(n.path)
}

// Ext is the extension in lower case, with its dot.
func (n Node) Ext() string { return strings.ToLower(path.Ext(n.Name())) }

// Stem is the name without its extension.
func (n Node) Stem() string { return TrimExt(n.Name()) }

// Parent is the folder that holds the node.
func (n Node) Parent() Node { return Node{n.tree, path.Dir(n.path), folder} }

// Rel is the node's path from dir, which holds it.
func (n Node) Rel(dir Node) string { return strings.TrimPrefix(n.path, dir.path+"/") }

// String is the node's name in messages.
func (n Node) String() string { return path.Join(n.tree.name, n.path) }

// Failf records a fault. The message follows the node's name, after a space unless it starts with a colon.
func (n Node) Failf(format string, args ...any) {
	if n.tree.err == nil {
		n.tree.err = n.errorf(format, args...)
	}
}

// Fail records err, if there is one, as the node's fault.
func (n Node) Fail(err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		n.Failf(": %w", err)
	}
}

// Refuse records that the package needs a feature that Tryout lacks.
func (n Node) Refuse(format string, args ...any) {
	n.Failf("needs %s, which Tryout does not support%.0w", fmt.Sprintf(format, args...), errors.ErrUnsupported)
}

// Warnf records something that the author should know, once, worded as for Failf.
func (n Node) Warnf(format string, args ...any) {
	if warning := n.errorf(format, args...).Error(); !n.tree.warned[warning] {
		Put(&n.tree.warned, warning, true)
		n.tree.warnings = append(n.tree.warnings, warning)
	}
}

// Err is the first fault recorded anywhere in the package.
func (n Node) Err() error { return n.tree.err }

// Warnings returns all that were recorded anywhere in the package.
func (n Node) Warnings() []string { return n.tree.warnings }

func (n Node) errorf(format string, args ...any) error {
	if !strings.HasPrefix(format, ":") {
		format = " " + format
	}
	return fmt.Errorf("%s%w", n, fmt.Errorf(format, args...))
}

// TrimExt returns name without its extension.
func TrimExt(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// Put stores a value in a map that may not have been made yet.
func Put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}
