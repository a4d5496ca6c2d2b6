package workdir

import (
	"encoding/binary"
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// newEntries bounds the files and folders that a program may add, and with them the cost of measuring.
const newEntries = 4096

var errOverflow = errors.New("the folder holds too much")

type usage struct{ bytes, entries int64 }

// Overflowed reports whether a program has added more than so many bytes, or something that cannot be measured.
func (f *Folder) Overflowed(bytes int64) bool {
	limit := usage{f.given.bytes + bytes, f.given.entries + newEntries}
	err := new(usage).measure(f.root(), limit)
	if err != nil && !errors.Is(err, errOverflow) {
		err = new(usage).measure(f.root(), limit) // a folder may have been removed while it was being listed
	}
	return err != nil
}

// measure opens every entry, because the size in a folder's listing lags behind an open file's.
func (u *usage) measure(root entry, limit usage) error {
	return walk(root, func(e entry) (bool, error) {
		file, err := e.open(0)
		if err != nil {
			return false, err
		}
		defer file.Close()
		d, err := describe(file)
		if err != nil {
			return false, err
		}
		streams, err := streamBytes(file)
		u.bytes, u.entries = u.bytes+max(d.size(), streams), u.entries+1
		if u.bytes > limit.bytes || u.entries > limit.entries {
			return false, errOverflow
		}
		return d.isFolder(), err
	})
}

// streamBytes adds up the space of a file's data streams, the named ones too, which its size leaves out.
func streamBytes(file *os.File) (total int64, err error) {
	list := make([]byte, 4<<10) // of FILE_STREAM_INFO
	err = windows.GetFileInformationByHandleEx(windows.Handle(file.Fd()), windows.FileStreamInfo, &list[0], uint32(len(list)))
	if errors.Is(err, windows.ERROR_MORE_DATA) || errors.Is(err, windows.ERROR_INSUFFICIENT_BUFFER) {
		return 0, errOverflow
	} else if err != nil {
		return 0, nil // it has none, or the file system knows of none
	}
	for {
		next, size, allocated := binary.LittleEndian.Uint32(list), binary.LittleEndian.Uint64(list[8:]), binary.LittleEndian.Uint64(list[16:])
		if total += int64(max(size, allocated)); next == 0 {
			return total, nil
		}
		list = list[next:]
	}
}
