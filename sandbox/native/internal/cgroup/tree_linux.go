// Package cgroup gives each box a hard ceiling on its memory, the kernel's buffers included.
// It makes groups only beneath the process's own, and none outlives the process, however that ends.
package cgroup

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

const treePrefix = "tryout-boxes-"

// A Tree is the group that holds one runner's boxes.
type Tree struct {
	Version int // 1 or 2
	// dir is locked while the tree is in use.
	dir     *os.File
	janitor *exec.Cmd
	// lifeline is the janitor's input, which the kernel closes if this process dies.
	lifeline io.Closer
}

// Open makes a tree. The janitor command must call Sweep with the one argument that is added to it.
func Open(janitor *exec.Cmd) (*Tree, error) {
	version, parent, err := findOwn()
	if err != nil {
		return nil, err
	}
	if version == 2 {
		if parent, err = delegate(parent); err != nil {
			return nil, err
		}
	}
	t := &Tree{Version: version, janitor: janitor}
	if t.dir, err = makeTree(parent); err != nil {
		return nil, err
	}
	janitor.Args = append(janitor.Args, t.dir.Name())
	janitor.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if t.lifeline, err = janitor.StdinPipe(); err == nil && version == 2 {
		err = enableMemory(t.dir.Name())
	}
	if err == nil {
		err = janitor.Start()
	}
	if err != nil {
		return nil, errors.Join(err, remove(t.dir.Name()), t.dir.Close())
	}
	return t, nil
}

// makeTree first removes the trees of servers that were killed together with their janitors.
func makeTree(parent string) (*os.File, error) {
	// Holding the parent keeps another server from removing this tree before it is locked.
	held, err := lock(parent, unix.LOCK_EX)
	if err != nil {
		return nil, err
	}
	defer held.Close()
	others, _ := filepath.Glob(filepath.Join(parent, treePrefix+"*"))
	for _, other := range others {
		if stale, err := lock(other, unix.LOCK_EX|unix.LOCK_NB); err == nil {
			_, _ = remove(other), stale.Close()
		}
	}
	dir, err := os.MkdirTemp(parent, fmt.Sprintf("%s%d-", treePrefix, os.Getpid()))
	if err != nil {
		return nil, fmt.Errorf("making a group in %s: %w", parent, errors.Unwrap(err))
	}
	return lock(dir, unix.LOCK_EX)
}

func lock(dir string, how int) (*os.File, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(file.Fd()), how); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// Dir is the tree's folder.
func (t *Tree) Dir() string { return t.dir.Name() }

// Close removes the tree, whose boxes have all ended.
func (t *Tree) Close() error {
	err := remove(t.Dir())
	_, _ = t.janitor.Process.Kill(), t.janitor.Wait()
	return errors.Join(err, t.dir.Close())
}
