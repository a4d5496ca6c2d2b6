package cgroup

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Sweep is the janitor's work: it waits for its input to end, and removes the tree as its boxes die.
func Sweep(dir string) error {
	if !strings.HasPrefix(filepath.Base(dir), treePrefix) {
		return fmt.Errorf("%s is not a tree of boxes", dir)
	}
	signal.Ignore(unix.SIGHUP, unix.SIGINT, unix.SIGTERM)
	_, _ = io.Copy(io.Discard, os.Stdin)
	deadline := time.Now().Add(time.Minute)
	for {
		if err := remove(dir); !errors.Is(err, unix.EBUSY) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// remove deletes a group and those beneath it. The kernel refuses while one has a process.
func remove(dir string) error {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.IsDir() {
			_ = unix.Rmdir(filepath.Join(dir, entry.Name()))
		}
	}
	if err := unix.Rmdir(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("removing cgroup %s: %w", dir, err)
	}
	return nil
}
