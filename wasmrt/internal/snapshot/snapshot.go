// Package snapshot gives each run a private, copy-on-write view of a memory image on disk.
package snapshot

import (
	"errors"
	"fmt"
	"os"
)

// PageSize is WebAssembly's page, which every system's own unit of mapping divides.
const PageSize = 64 << 10

// An Image is a memory's first content: zeros up to an offset, then a file. The zero Image is empty.
type Image struct {
	file         *os.File
	offset, size int
	system
}

// Trim cuts the zero pages from the start of memory, where an unused stack lies, and returns what to store.
func Trim(memory []byte) (offset int, content []byte) {
	for offset < len(memory)-1 && memory[offset] == 0 {
		offset++
	}
	offset -= offset % PageSize
	return offset, memory[offset:]
}

// Open takes the file to which Trim's content was written. It must not change while the Image is open.
func Open(path string, offset int) (*Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	image := &Image{file: file, offset: offset}
	info, err := file.Stat()
	if err == nil {
		image.size = offset + int(info.Size())
		err = image.open()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("mapping %s: %w", path, err), file.Close())
	}
	return image, nil
}

// Size is the length of a fresh Memory.
func (im *Image) Size() int { return im.size }

// Close releases an Image whose every Memory is closed.
func (im *Image) Close() error { return errors.Join(im.close(), im.file.Close()) }

// A Memory is a view of an Image that can grow. Writes to it go nowhere else.
type Memory struct {
	image  *Image
	bytes  []byte // its capacity is the whole reservation
	resets int
}

// Map makes a Memory that can grow to capacity, which costs only address space.
func (im *Image) Map(capacity int) (*Memory, error) {
	bytes, err := im.reserve(max(capacity, im.size))
	if err != nil {
		return nil, fmt.Errorf("mapping a guest's memory: %w", err)
	}
	return &Memory{image: im, bytes: bytes[:im.size]}, nil
}

// Bytes is the whole memory, until the next Grow or Reset.
func (m *Memory) Bytes() []byte { return m.bytes[:len(m.bytes):len(m.bytes)] }

// Capacity is the size beyond which the memory cannot grow.
func (m *Memory) Capacity() int { return cap(m.bytes) }

// Grow adds zeros up to size, in place.
func (m *Memory) Grow(size int) error {
	if size > cap(m.bytes) {
		return errors.New("beyond the memory's capacity")
	}
	if size <= len(m.bytes) {
		return nil
	}
	if err := commit(m.bytes[len(m.bytes):size]); err != nil {
		return err
	}
	m.bytes = m.bytes[:size]
	return nil
}

// Reset makes the memory equal to a fresh one, though it may move. After an error it can only be closed.
func (m *Memory) Reset() error {
	m.resets++
	if m.restore() {
		m.bytes = m.bytes[:m.image.size]
		return nil
	}
	fresh, err := m.image.Map(m.Capacity())
	if err != nil {
		return err
	}
	err = m.Close()
	*m = *fresh
	return err
}

// Close releases the memory.
func (m *Memory) Close() error { return m.image.release(m.bytes[:cap(m.bytes)]) }
