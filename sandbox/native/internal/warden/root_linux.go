package warden

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/view"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

const (
	hostname = "tryout"
	tmpDir   = "/tmp"
	// programDir holds the executable that consecutive runs have in common.
	programDir = "/run/program"
	// stagingDir holds the toolchains that belong beneath /tmp, which is made anew for each run.
	stagingDir = "/run/toolchains"
)

// enterRoot replaces the host's file system with a read-only one that has the view and little else.
func enterRoot(v view.View) error {
	unix.Umask(0o022)
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("detaching from the host's mounts: %w", err)
	}
	// The host's folders are taken first, because the new root is built on top of /tmp.
	placements, err := place(v)
	if err != nil {
		return err
	}
	if err := mountTmpfs(tmpDir); err != nil {
		return err
	}
	if err := os.Chdir(tmpDir); err != nil {
		return err
	}
	if err := writeSkeleton(); err != nil {
		return err
	}
	for _, p := range placements {
		if err := p.attach(); err != nil {
			return fmt.Errorf("showing %s: %w", p.Path, err)
		}
	}
	// A program sees its own processes, and nothing of the host's kernel or of the warden.
	if err := unix.Mount("proc", "proc", "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, "hidepid=ptraceable,subset=pid"); err != nil {
		return fmt.Errorf("mounting /proc: %w", err)
	}
	if err := unix.PivotRoot(".", "."); err != nil {
		return fmt.Errorf("changing the root: %w", err)
	}
	if err := unix.Unmount(".", unix.MNT_DETACH); err != nil {
		return fmt.Errorf("dropping the host's root: %w", err)
	}
	readOnly := unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID}
	if err := unix.MountSetattr(unix.AT_FDCWD, "/", unix.AT_RECURSIVE, &readOnly); err != nil {
		return fmt.Errorf("making the root read-only: %w", err)
	}
	return os.Chdir("/")
}

func mountTmpfs(path string) error {
	if err := unix.Mount("tmpfs", path, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "mode=755"); err != nil {
		return fmt.Errorf("mounting a tmpfs: %w", err)
	}
	return nil
}

// writeSkeleton fills the current folder with what libc expects of any system.
func writeSkeleton() error {
	for _, dir := range []string{sandbox.WorkDir, tmpDir, programDir, stagingDir + tmpDir, "/proc", "/dev", "/etc"} {
		if err := os.MkdirAll("."+dir, 0o755); err != nil {
			return err
		}
	}
	for name, content := range map[string]string{
		"etc/passwd":        fmt.Sprintf("student:x:%d:%[1]d::%s:/bin/sh\n", wire.GuestID, tmpDir),
		"etc/group":         fmt.Sprintf("student:x:%d:\n", wire.GuestID),
		"etc/hosts":         "127.0.0.1 localhost " + hostname + "\n",
		"etc/nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
	} {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			return err
		}
	}
	for name, target := range map[string]string{
		"dev/fd":     "/proc/self/fd",
		"dev/stdin":  "/proc/self/fd/0",
		"dev/stdout": "/proc/self/fd/1",
		"dev/stderr": "/proc/self/fd/2",
		"dev/shm":    tmpDir,
		// Both read as zeros, but mapping the real one gives shared memory that nothing counts.
		"dev/zero": "full",
	} {
		if err := os.Symlink(target, name); err != nil {
			return err
		}
	}
	return nil
}

// A placement is an entry of the view with the detached mount that it needs, or -1.
type placement struct {
	view.Entry
	tree int
}

func place(v view.View) ([]placement, error) {
	var placements []placement
	for _, device := range []string{"/dev/null", "/dev/full", "/dev/random", "/dev/urandom"} {
		v = append(v, view.Entry{Path: device, Kind: view.File})
	}
	for _, entry := range v {
		p, source := placement{entry, -1}, entry.Path
		if entry.Kind == view.FileMask {
			source = os.DevNull
		}
		if entry.Kind != view.Link && entry.Kind != view.FolderMask {
			var err error
			if p.tree, err = unix.OpenTree(unix.AT_FDCWD, source, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_RECURSIVE); err != nil {
				return nil, fmt.Errorf("taking %s from the host: %w", source, err)
			}
		}
		placements = append(placements, p)
	}
	return placements, nil
}

func (p placement) attach() error {
	path := "." + p.Path
	if view.Within(p.Path, tmpDir) {
		path = "." + stagingDir + p.Path
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	var err error
	switch p.Kind {
	case view.Link:
		return ignoreExisting(os.Symlink(p.Target, path))
	case view.FolderMask:
		return mountTmpfs(path)
	case view.Folder:
		if err = os.MkdirAll(path, 0o755); err == nil {
			err = unix.MountSetattr(p.tree, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE,
				&unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NODEV})
		}
	case view.File:
		err = ignoreExisting(unix.Mknod(path, unix.S_IFREG, 0))
	case view.FileMask:
	}
	if err != nil {
		return err
	}
	defer unix.Close(p.tree)
	return unix.MoveMount(p.tree, "", unix.AT_FDCWD, path, unix.MOVE_MOUNT_F_EMPTY_PATH)
}

// ignoreExisting is for an entry that a folder shown above it already has.
func ignoreExisting(err error) error {
	if errors.Is(err, unix.EEXIST) {
		return nil
	}
	return err
}
