package cgroup

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// A Group holds one box for its whole life. Moving a process between groups can wait tens of
// milliseconds for the kernel, so only the warden is moved, once, and programs are born inside.
type Group struct {
	dir       string
	limitFile string
	limit     int64
	events    *os.File
}

// Enclose makes a group and moves a process into it.
func (t *Tree) Enclose(pid int) (*Group, error) {
	g := &Group{dir: filepath.Join(t.Dir(), strconv.Itoa(pid)), limitFile: "memory.max"}
	events, swap := "memory.events", "memory.swap.max"
	if t.Version == 1 {
		g.limitFile, events, swap = "memory.limit_in_bytes", "memory.oom_control", "memory.swappiness"
	}
	if err := os.Mkdir(g.dir, 0o755); err != nil {
		return nil, err
	}
	err := write(g.dir, swap, "0")
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		g.events, err = os.Open(filepath.Join(g.dir, events))
	}
	if err == nil {
		err = write(g.dir, "cgroup.procs", strconv.Itoa(pid))
	}
	if err != nil {
		return nil, errors.Join(err, g.Remove())
	}
	return g, nil
}

// Limit sets the ceiling.
func (g *Group) Limit(bytes int64) error {
	if bytes == g.limit {
		return nil
	}
	g.limit = bytes
	return write(g.dir, g.limitFile, strconv.FormatInt(bytes, 10))
}

// HasKilled reports whether the kernel has ever killed a process of the group for lack of memory.
func (g *Group) HasKilled() bool {
	var buffer [512]byte
	n, _ := g.events.ReadAt(buffer[:], 0)
	_, count, found := bytes.Cut(buffer[:n], []byte("\noom_kill "))
	return found && !bytes.HasPrefix(count, []byte("0"))
}

// Remove deletes the group, whose processes have all ended.
func (g *Group) Remove() error {
	if g.events != nil {
		_ = g.events.Close()
	}
	return remove(g.dir)
}
