//go:build unix

package snapshot

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"
)

const readWrite = unix.PROT_READ | unix.PROT_WRITE

func (im *Image) reserve(capacity int) ([]byte, error) {
	bytes, err := unix.Mmap(-1, 0, capacity, readWrite, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
	if err != nil || im.file == nil {
		return bytes, err
	}
	at, length := unsafe.Pointer(&bytes[im.offset]), uintptr(im.size-im.offset)
	if _, err := unix.MmapPtr(int(im.file.Fd()), 0, at, length, readWrite, unix.MAP_PRIVATE|unix.MAP_FIXED|unix.MAP_NORESERVE); err != nil {
		return nil, errors.Join(err, unix.Munmap(bytes))
	}
	im.advise(bytes)
	return bytes, nil
}

func (*Image) release(bytes []byte) error { return unix.Munmap(bytes) }

// commit has nothing to do: pages come when they are first touched.
func commit([]byte) error { return nil }
