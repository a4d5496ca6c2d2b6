// Package view decides which parts of the host's file system a program sees: the toolchain, and nothing else.
package view

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// A Kind is what an Entry puts at its path.
type Kind int

// Folder and File show the host's own, read-only. The masks cover one with emptiness.
const (
	Folder Kind = iota
	File
	Link
	FolderMask
	FileMask
)

// An Entry is one path of a View.
type Entry struct {
	Path   string
	Kind   Kind
	Target string // of a Link
	Inode  uint64 // tells a folder from the one that has since replaced it
}

// A View lists entries with parents first. Programs with equal views can use the same box.
type View []Entry

// Shows reports whether the host's path, which has no links in it, is visible.
func (v View) Shows(path string) bool {
	for _, entry := range slices.Backward(v) {
		if entry.Kind != Link && Within(path, entry.Path) {
			return entry.Kind == Folder || entry.Kind == File
		}
	}
	return false
}

// Within reports whether path is dir or lies beneath it. Both are clean and absolute.
func Within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || rest[0] == '/' || dir == "/")
}

// with returns a copy that has the entry too.
func (v View) with(entry Entry) View {
	at, found := slices.BinarySearchFunc(v, entry.Path, func(e Entry, path string) int { return strings.Compare(e.Path, path) })
	if found {
		return slices.Concat(v[:at], View{entry}, v[at+1:])
	}
	return slices.Concat(v[:at], View{entry}, v[at:])
}

// show adds a path that has no links in it.
func (v View) show(path string) (View, error) {
	if v.Shows(path) {
		return v, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	entry := Entry{Path: path, Kind: File, Inode: info.Sys().(*syscall.Stat_t).Ino}
	if info.IsDir() {
		entry.Kind = Folder
	}
	return v.with(entry), nil
}

// mask covers a path if it is visible and exists.
func (v View) mask(path string) View {
	if !v.Shows(path) {
		return v
	}
	switch info, err := os.Lstat(path); {
	case err == nil && info.IsDir():
		return v.with(Entry{Path: path, Kind: FolderMask})
	case err == nil && info.Mode().IsRegular():
		return v.with(Entry{Path: path, Kind: FileMask})
	}
	return v
}

// maxLinks is the kernel's own limit on one path.
const maxLinks = 40

// follow resolves path, adding the links on the way so that it resolves inside a box too.
// It returns every name that the last element went by; the last of them is the real one.
func (v View) follow(path string) (View, []string, error) {
	var names []string
	dir, rest := "/", strings.Split(path, "/")
	for links := 0; len(rest) > 0; {
		next := filepath.Join(dir, rest[0])
		if rest = rest[1:]; len(rest) == 0 {
			names = append(names, next)
		}
		info, err := os.Lstat(next)
		if err != nil {
			return nil, nil, err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			dir = next
			continue
		}
		if links++; links > maxLinks {
			return nil, nil, fmt.Errorf("%s: %w", path, syscall.ELOOP)
		}
		target, err := os.Readlink(next)
		if err != nil {
			return nil, nil, err
		}
		if !v.Shows(next) {
			v = v.with(Entry{Path: next, Kind: Link, Target: target})
		}
		if filepath.IsAbs(target) {
			dir = "/"
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return v, names, nil
}
