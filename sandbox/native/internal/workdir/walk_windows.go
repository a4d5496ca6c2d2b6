package workdir

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"unsafe"

	"golang.org/x/sys/windows"
)

// An entry is a name in an open folder. With no parent, the name is a whole path in the kernel's form.
type entry struct {
	parent windows.Handle
	name   string
	path   string // slash-separated, from where the walk began
}

// open returns the entry as a file that can be described, and used with that access.
func (e entry) open(access uint32) (*os.File, error) {
	handle, err := e.handle(access|windows.FILE_READ_ATTRIBUTES|windows.SYNCHRONIZE, windows.FILE_SYNCHRONOUS_IO_NONALERT)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: e.path, Err: err}
	}
	return os.NewFile(uintptr(handle), e.path), nil
}

// handle opens the entry itself, even if it is a link, and stands in no other user's way.
func (e entry) handle(access, options uint32) (handle windows.Handle, err error) {
	name, err := windows.NewNTUnicodeString(e.name)
	if err != nil {
		return 0, err
	}
	attributes := windows.OBJECT_ATTRIBUTES{RootDirectory: e.parent, ObjectName: name, Attributes: windows.OBJ_CASE_INSENSITIVE}
	attributes.Length = uint32(unsafe.Sizeof(attributes))
	// Without the last option, a program could hold up the server with an opportunistic lock.
	options |= windows.FILE_OPEN_REPARSE_POINT | windows.FILE_COMPLETE_IF_OPLOCKED
	const shared = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	err = windows.NtCreateFile(&handle, access, &attributes,
		&windows.IO_STATUS_BLOCK{}, nil, 0, shared, windows.FILE_OPEN, options, 0, 0)
	if err != nil && handle != 0 {
		_ = windows.CloseHandle(handle) // the lock is being broken
	}
	return handle, err
}

// isGone reports whether an entry could not be opened because it has been removed since it was listed.
func isGone(err error) bool {
	return errors.Is(err, windows.STATUS_OBJECT_NAME_NOT_FOUND) || errors.Is(err, windows.STATUS_DELETE_PENDING)
}

// A description is what the file system says of an open entry.
type description struct {
	windows.ByHandleFileInformation
}

func describe(file *os.File) (d description, err error) {
	err = windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &d.ByHandleFileInformation)
	return d, err
}

const kinds = windows.FILE_ATTRIBUTE_DIRECTORY | windows.FILE_ATTRIBUTE_REPARSE_POINT

func (d description) isFolder() bool {
	return d.FileAttributes&kinds == windows.FILE_ATTRIBUTE_DIRECTORY
}

// isRegular is false for a hard link, whose other name may lie anywhere.
func (d description) isRegular() bool { return d.FileAttributes&kinds == 0 && d.NumberOfLinks == 1 }

func (d description) size() int64 { return int64(d.FileSizeHigh)<<32 | int64(d.FileSizeLow) }

// walk visits an entry and, if visit says that it is a folder to enter, all beneath it.
func walk(e entry, visit func(entry) (enter bool, err error)) error {
	enter, err := visit(e)
	if err == nil && enter {
		err = walkChildren(e, visit)
	}
	if isGone(err) {
		return nil
	}
	return err
}

func walkChildren(e entry, visit func(entry) (bool, error)) error {
	folder, err := e.open(windows.FILE_LIST_DIRECTORY)
	if err != nil {
		return err
	}
	defer folder.Close()
	// A running program may have put something else in its place.
	if d, err := describe(folder); err != nil || !d.isFolder() {
		return err
	}
	for {
		names, err := folder.Readdirnames(256)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for _, name := range names {
			if err := walk(entry{windows.Handle(folder.Fd()), name, path.Join(e.path, name)}, visit); err != nil {
				return err
			}
		}
	}
}
