package warden

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

// maxNewFiles bounds the files and folders that a program may make in each of its two folders.
const maxNewFiles = 4096

// folders are the parts of the file system that belong to one run.
type folders struct {
	work, tmp, program scratch
	// reusable is set when the work folder has nothing in it that its seal does not cover.
	reusable bool
	disk     int64 // what the program may add, in whole pages
	given    int64 // the files' size, in whole pages
}

func newFolders(k key) *folders {
	return &folders{work: scratch{key: k, path: sandbox.WorkDir}, tmp: scratch{key: k, path: tmpDir}, program: scratch{key: k, path: programDir}}
}

// fill makes the folders of a request, reading the contents from link.
func (f *folders) fill(request *wire.Request, link *wire.Link) error {
	f.disk, f.given = wholePages(request.Limits.Disk), 0
	entries := 0
	for _, file := range request.Files {
		f.given += wholePages(file.Size)
		entries += 1 + strings.Count(file.Name, "/")
	}
	f.reusable = entries == 0 && (request.Program == nil || !strings.Contains(request.Program.Name, "/"))
	if !request.Kept {
		if err := errors.Join(f.work.drop(), f.storeProgram(request.Program, link)); err != nil {
			return err
		}
	}
	// One page more than allowed tells a full folder from one that overflowed.
	room := f.disk + wholePages(1)
	if err := f.fillWork(request, link, fmt.Sprintf("mode=755,size=%d,nr_inodes=%d", room+f.given, maxNewFiles+entries)); err != nil {
		return err
	}
	return f.fillTmp(fmt.Sprintf("mode=1777,size=%d,nr_inodes=%d", room, maxNewFiles))
}

// storeProgram replaces the last run's executable. The new one is read-only, so that runs can share it.
func (f *folders) storeProgram(program *wire.File, link *wire.Link) error {
	if err := f.program.drop(); err != nil || program == nil {
		return err
	}
	if _, err := f.program.mount(fmt.Sprintf("mode=755,size=%d", program.Size+1)); err != nil {
		return err
	}
	if err := receiveFile(link, storedPath(program), *program); err != nil {
		return err
	}
	return f.program.key.mount("", programDir, unix.MS_REMOUNT|unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOATIME, "")
}

func storedPath(program *wire.File) string {
	return path.Join(programDir, path.Base(program.Name))
}

func (f *folders) fillWork(request *wire.Request, link *wire.Link, options string) error {
	if fresh, err := f.work.mount(options); err != nil || !fresh {
		return err
	}
	for _, file := range request.Files {
		if err := receiveFile(link, path.Join(sandbox.WorkDir, file.Name), file); err != nil {
			return err
		}
	}
	if request.Program == nil {
		return f.work.seal()
	}
	name := path.Join(sandbox.WorkDir, request.Program.Name)
	if err := errors.Join(os.MkdirAll(path.Dir(name), 0o755), os.Symlink(storedPath(request.Program), name)); err != nil {
		return err
	}
	return f.work.seal(name)
}

func (f *folders) fillTmp(options string) error {
	if fresh, err := f.tmp.mount(options); err != nil || !fresh {
		return err
	}
	staged, err := os.ReadDir(stagingDir + tmpDir)
	if err != nil {
		return err
	}
	for _, entry := range staged {
		if err := f.restage(entry); err != nil {
			return err
		}
	}
	return f.tmp.seal()
}

// restage shows a staged toolchain at its own path. It is mounted, so a program cannot change it.
func (f *folders) restage(entry fs.DirEntry) error {
	target := path.Join(tmpDir, entry.Name())
	var err error
	if info, _ := os.Stat(stagingDir + target); info != nil && info.IsDir() {
		err = os.Mkdir(target, 0o755)
	} else {
		err = os.WriteFile(target, nil, 0o644)
	}
	if err != nil {
		return err
	}
	return f.tmp.key.mount(stagingDir+target, target, unix.MS_BIND|unix.MS_REC, "")
}

func receiveFile(link *wire.Link, name string, file wire.File) error {
	if err := os.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	mode := fs.FileMode(0o644)
	if file.Executable {
		mode = 0o755
	}
	out, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	return errors.Join(link.ReceiveContent(out, file), out.Close())
}

// capacity is the most that the work folder's files may hold together.
func (f *folders) capacity() int64 { return f.disk + f.given }

// stored is the memory that the folders take.
func (f *folders) stored() int64 {
	work, _ := f.work.added()
	tmp, _ := f.tmp.added()
	return f.given + work + tmp
}

// overflowed reports whether the program has written more than it may.
func (f *folders) overflowed() bool {
	work, workFull := f.work.added()
	tmp, tmpFull := f.tmp.added()
	return work+tmp > f.disk || tmp > f.disk || workFull || tmpFull
}

// clear drops all that the last program was given to change, or did change.
func (f *folders) clear() error {
	var err error
	if !f.reusable || !f.work.untouched() {
		err = f.work.drop()
	}
	if !f.tmp.untouched() {
		err = errors.Join(err, f.tmp.drop())
	}
	return err
}

func wholePages(bytes int64) int64 {
	page := int64(os.Getpagesize())
	return (bytes + page - 1) / page * page
}
