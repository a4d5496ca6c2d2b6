package snapshot

import (
	"errors"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"
)

// placingAttempts bounds the race with other threads for a range of addresses.
const placingAttempts = 100

type system struct{ section windows.Handle }

func (im *Image) open() (err error) {
	im.section, err = windows.CreateFileMapping(windows.Handle(im.file.Fd()), nil, windows.PAGE_WRITECOPY, 0, 0, nil)
	return err
}

func (im *Image) close() error { return windows.CloseHandle(im.section) }

// A part is one of the separate allocations that lie end to end in a Memory.
type part struct {
	start, end int
	place      func(at, length uintptr) error
	remove     func(at uintptr) error
}

func (im *Image) parts(capacity int) []part {
	allocate := func(how uint32) func(at, length uintptr) error {
		return func(at, length uintptr) error {
			_, err := windows.VirtualAlloc(at, length, how, windows.PAGE_READWRITE)
			return err
		}
	}
	return slices.DeleteFunc([]part{
		{0, im.offset, allocate(windows.MEM_RESERVE | windows.MEM_COMMIT), free},
		{im.offset, im.size, im.view, windows.UnmapViewOfFile},
		{im.size, capacity, allocate(windows.MEM_RESERVE), free},
	}, func(p part) bool { return p.start == p.end })
}

func free(at uintptr) error { return windows.VirtualFree(at, 0, windows.MEM_RELEASE) }

var mapViewOfFileEx = windows.NewLazySystemDLL("kernel32.dll").NewProc("MapViewOfFileEx")

func (im *Image) view(at, length uintptr) error {
	if placed, _, err := mapViewOfFileEx.Call(uintptr(im.section), windows.FILE_MAP_COPY, 0, 0, length, at); placed == 0 {
		return err
	}
	return nil
}

// reserve finds free addresses and lets them go again, because a view cannot be put inside a reservation.
func (im *Image) reserve(capacity int) (bytes []byte, err error) {
	for range placingAttempts {
		var base uintptr
		if base, err = windows.VirtualAlloc(0, uintptr(capacity), windows.MEM_RESERVE|windows.MEM_TOP_DOWN, windows.PAGE_NOACCESS); err != nil {
			return nil, err
		}
		if err = free(base); err != nil {
			return nil, err
		}
		if err = place(base, im.parts(capacity)); err == nil {
			return unsafe.Slice((*byte)(unsafe.Add(nil, base)), capacity), nil
		}
	}
	return nil, err
}

func place(base uintptr, parts []part) error {
	for i, p := range parts {
		if err := p.place(base+uintptr(p.start), uintptr(p.end-p.start)); err != nil {
			return errors.Join(err, remove(base, parts[:i]))
		}
	}
	return nil
}

func remove(base uintptr, parts []part) (err error) {
	for _, p := range parts {
		err = errors.Join(err, p.remove(base+uintptr(p.start)))
	}
	return err
}

func address(bytes []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(bytes))) }

func (im *Image) release(bytes []byte) error { return remove(address(bytes), im.parts(len(bytes))) }

func commit(bytes []byte) error {
	_, err := windows.VirtualAlloc(address(bytes), uintptr(len(bytes)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}
