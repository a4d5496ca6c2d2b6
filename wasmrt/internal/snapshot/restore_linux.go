package snapshot

import (
	"os"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A page fault costs some twenty times as much as copying the page, and one short run writes much
// the same pages as the last. So a Memory keeps its private pages, and copies the image over them.
const (
	keptBytes  = 4 << 20 // of private pages, at most
	keptGrowth = 2 << 20 // a memory that grew by more is mapped afresh
	keptResets = 256     // then it is mapped afresh too, to drop the pages that are no longer in use
)

const pagemapPath = "/proc/self/pagemap"

// Bits of a pagemap entry.
const (
	pageOfFile  = 1 << 61
	pageSwapped = 1 << 62
	pagePresent = 1 << 63
)

type system struct {
	content []byte
	pagemap *os.File // nil if the kernel does not tell which pages are private
	scratch sync.Pool
}

type pagemapEntries [8192]uint64

// Needs lists the files, besides its images, that this package opens.
func Needs() []string {
	if _, err := os.Stat(pagemapPath); err != nil {
		return nil
	}
	return []string{pagemapPath}
}

func (im *Image) open() (err error) {
	if im.content, err = unix.Mmap(int(im.file.Fd()), 0, im.size-im.offset, unix.PROT_READ, unix.MAP_SHARED); err != nil {
		return err
	}
	im.scratch.New = func() any { return new(pagemapEntries) }
	if im.pagemap, _ = os.Open(pagemapPath); im.pagemap != nil && !im.seesWrites() {
		_ = im.pagemap.Close()
		im.pagemap = nil
	}
	return nil
}

func (im *Image) close() error {
	if im.pagemap != nil {
		_ = im.pagemap.Close()
	}
	return unix.Munmap(im.content)
}

// seesWrites tries pagemap out, because isolation rests on it and some kernels only imitate Linux.
func (im *Image) seesWrites() bool {
	m, err := im.Map(im.size)
	if err != nil {
		return false
	}
	defer m.Close()
	m.bytes[im.offset]++
	private, err := m.privatePages()
	return err == nil && slices.Equal(private, []int{im.offset})
}

// advise asks for huge pages only where a program has shown that it needs much memory. Both are hints.
func (im *Image) advise(bytes []byte) {
	small := min(im.size+keptGrowth, len(bytes))
	_ = unix.Madvise(bytes[:small], unix.MADV_NOHUGEPAGE)
	_ = unix.Madvise(bytes[small:], unix.MADV_HUGEPAGE)
}

// restore undoes all writes in place, and reports false if it cannot or if that is not worth while.
func (m *Memory) restore() bool {
	im := m.image
	if im.pagemap == nil || m.resets > keptResets || len(m.bytes) > im.size+keptGrowth {
		return false
	}
	pageSize := os.Getpagesize()
	private, err := m.privatePages()
	if err != nil || len(private)*pageSize > keptBytes {
		return false
	}
	for _, start := range private {
		if page := m.bytes[start : start+pageSize]; start >= im.offset && start < im.size {
			copy(page, im.content[start-im.offset:])
		} else {
			clear(page)
		}
	}
	return true
}

// privatePages lists the offset of every page that can differ from the image: any other is
// either the file's own page or is not there at all.
func (m *Memory) privatePages() ([]int, error) {
	pageSize := os.Getpagesize()
	entries := m.image.scratch.Get().(*pagemapEntries)
	defer m.image.scratch.Put(entries)
	private := make([]int, 0, 256)
	for start := 0; start < len(m.bytes); start += len(entries) * pageSize {
		count := min(len(entries), (len(m.bytes)-start)/pageSize)
		first := int64(uintptr(unsafe.Pointer(&m.bytes[start]))) / int64(pageSize)
		if _, err := m.image.pagemap.ReadAt(unsafe.Slice((*byte)(unsafe.Pointer(entries)), count*8), first*8); err != nil {
			return nil, err
		}
		for i, entry := range entries[:count] {
			if entry&(pagePresent|pageSwapped) != 0 && entry&pageOfFile == 0 {
				private = append(private, start+i*pageSize)
			}
		}
	}
	return private, nil
}
