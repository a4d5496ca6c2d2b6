package memfs

import (
	"io"
	"slices"
)

// Read copies a file's content from offset into p. It returns less than len(p) only at the end of the file.
func (n *Node) Read(p []byte, offset int64) (int, error) {
	switch {
	case n.Kind == Dir:
		return 0, ErrIsDir
	case offset < 0:
		return 0, ErrInvalid
	case offset >= n.size || len(p) == 0:
		return 0, nil
	case n.source == nil:
		return copy(p, n.data[offset:]), nil
	}
	return io.ReadFull(io.NewSectionReader(n.source, offset, n.size-offset), p[:min(int64(len(p)), n.size-offset)])
}

// Write puts p at offset, all or nothing. A gap before it reads as zeros and takes space.
func (f *FS) Write(n *Node, p []byte, offset int64) error {
	end := offset + int64(len(p))
	switch {
	case offset < 0 || end < 0:
		return ErrInvalid
	case len(p) == 0:
		return nil
	}
	if err := f.Truncate(n, max(n.size, end)); err != nil {
		return err
	}
	copy(n.data[offset:], p)
	return nil
}

// Truncate cuts a file to size, or lengthens it with zeros.
func (f *FS) Truncate(n *Node, size int64) error {
	switch {
	case n.Kind != File || size < 0:
		return ErrInvalid
	case !n.writable:
		return ErrReadOnly
	case size-n.size > f.freeBytes:
		return f.noSpace()
	case n.source != nil:
		data := make([]byte, size)
		if _, err := n.Read(data, 0); err != nil {
			return err
		}
		n.data, n.source = data, nil
	case size >= n.size:
		n.data = append(n.data, make([]byte, size-n.size)...)
	case size < int64(cap(n.data)/2): // give the memory back with the space
		n.data = slices.Clone(n.data[:size])
	default:
		n.data = n.data[:size]
	}
	f.freeBytes -= size - n.size
	n.size, n.Modified = size, now()
	return nil
}
