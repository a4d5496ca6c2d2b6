//go:build linux

package memfs

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"
)

const limit = 1 << 20

// A twin does everything to an FS and to a real folder. Its paths and links never lead upwards.
type twin struct {
	*FS
	box  *Node
	real string
}

func (w twin) at(path string, follow bool, operation func(Place) error) error {
	place, err := w.Find(w.box, path, follow)
	if err != nil {
		return err
	}
	return operation(place)
}

func (w twin) write(path string, data []byte, offset, size int64) (ours, theirs error) {
	ours = w.at(path, true, func(p Place) (err error) {
		if p.Node == nil {
			p.Node, err = w.Create(p)
		} else if p.Node.Kind == Dir {
			err = ErrIsDir
		}
		if err != nil {
			return err
		}
		return errors.Join(w.Truncate(p.Node, size), w.Write(p.Node, data, offset))
	})
	file, theirs := os.OpenFile(w.real+path, os.O_WRONLY|os.O_CREATE, 0o600)
	if theirs == nil {
		theirs = file.Truncate(size)
		_, err := file.WriteAt(data, offset)
		theirs = errors.Join(theirs, err, file.Close())
	}
	return ours, theirs
}

func (w twin) step(t *rapid.T) (ours, theirs error) {
	paths := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 1, 3), func(parts []string) string { return strings.Join(parts, "/") })
	path, other := paths.Draw(t, "path"), paths.Draw(t, "other")
	both := func(operation func(from, to Place) error) error {
		return w.at(path, false, func(from Place) error { return w.at(other, false, func(to Place) error { return operation(from, to) }) })
	}
	switch rapid.SampledFrom([]string{"mkdir", "write", "rename", "symlink", "link", "unlink", "rmdir"}).Draw(t, "operation") {
	case "mkdir":
		return w.at(path, false, w.Mkdir), syscall.Mkdir(w.real+path, 0o700)
	case "rename":
		return both(w.Rename), syscall.Rename(w.real+path, w.real+other)
	case "symlink":
		return w.at(path, false, func(p Place) error { return w.Symlink(p, other) }), syscall.Symlink(other, w.real+path)
	case "link":
		return both(func(from, to Place) error {
			if from.Node == nil {
				return ErrNotExist
			}
			return w.Link(to, from.Node)
		}), syscall.Link(w.real+path, w.real+other)
	case "unlink":
		return w.at(path, false, w.Unlink), syscall.Unlink(w.real + path)
	case "rmdir":
		return w.at(path, false, w.Rmdir), syscall.Rmdir(w.real + path)
	}
	small := rapid.Int64Range(0, 40)
	return w.write(path, rapid.SliceOfN(rapid.Byte(), 0, 20).Draw(t, "data"), small.Draw(t, "offset"), small.Draw(t, "size"))
}

func (w twin) check(t *rapid.T) {
	ours, theirs := map[string]string{}, map[string]string{}
	var used int64
	counted := map[*Node]bool{}
	var list func(prefix string, dir *Node)
	list = func(prefix string, dir *Node) {
		for _, entry := range dir.After(0) {
			n, name := entry.Node, prefix+entry.Name
			content := make([]byte, n.size)
			_, _ = n.Read(content, 0)
			ours[name] = [...]string{File: "file " + string(content), Dir: "folder", Symlink: "link " + n.Target}[n.Kind]
			if !counted[n] {
				counted[n], used = true, used+n.Size()
			}
			list(name+"/", n)
		}
	}
	list("", w.box)
	_ = filepath.WalkDir(w.real, func(path string, entry fs.DirEntry, _ error) error {
		name := strings.TrimPrefix(path, w.real)
		if target, err := os.Readlink(path); err == nil {
			theirs[name] = "link " + target
		} else if content, _ := os.ReadFile(path); !entry.IsDir() {
			theirs[name] = "file " + string(content)
		} else if name != "" {
			theirs[name] = "folder"
		}
		return nil
	})
	if !maps.Equal(ours, theirs) {
		t.Fatalf("we have %q, and Linux has %q", ours, theirs)
	}
	if w.freeBytes != limit-used || w.freeEntries != MaxEntries-len(ours) {
		t.Fatalf("%d bytes and %d entries are free, with %d and %d in use", w.freeBytes, w.freeEntries, used, len(ours))
	}
}

func behavesAsLinux(t *rapid.T) {
	dir, err := os.MkdirTemp("", "memfs")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	w := twin{FS: New(NewBase(fstest.MapFS{}), limit, "box"), real: dir + "/"}
	w.box = w.Root.child("box")
	t.Repeat(map[string]func(*rapid.T){"": w.check, "step": func(t *rapid.T) {
		// Where several errors apply, POSIX leaves the choice open.
		if ours, theirs := w.step(t); (ours == nil) != (theirs == nil) {
			t.Fatalf("we say %v, and Linux says %v", ours, theirs)
		}
	}})
}

func TestBehavesAsLinux(t *testing.T) { rapid.Check(t, behavesAsLinux) }

func FuzzBehavesAsLinux(f *testing.F) { f.Fuzz(rapid.MakeFuzz(behavesAsLinux)) }
