package sandbox

import (
	"bytes"
	"io"
	"io/fs"
)

// A File is one entry of a work folder.
type File struct {
	Name       string // slash-separated, relative to the work folder
	Content    *Blob
	Executable bool
}

// A Blob is content that never changes, held in memory or read on demand, so that large test data
// need not sit in memory. Runners may cache by pointer what they prepare from one. Nil is empty.
type Blob struct {
	data []byte
	size int64
	open func() (io.ReadCloser, error)
}

// Bytes wraps data, which the caller must not change afterwards.
func Bytes(data []byte) *Blob {
	return &Blob{data: data, size: int64(len(data))}
}

// Text wraps a string.
func Text(text string) *Blob {
	return Bytes([]byte(text))
}

// Lazy makes a Blob of size bytes that open delivers afresh on every call.
func Lazy(size int64, open func() (io.ReadCloser, error)) *Blob {
	return &Blob{size: size, open: open}
}

// FromFS makes a Blob that reads the named file on demand.
func FromFS(fsys fs.FS, name string) (*Blob, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, err
	}
	return Lazy(info.Size(), func() (io.ReadCloser, error) { return fsys.Open(name) }), nil
}

// Size is the content's length in bytes.
func (b *Blob) Size() int64 {
	if b == nil {
		return 0
	}
	return b.size
}

// Open starts reading from the beginning.
func (b *Blob) Open() (io.ReadCloser, error) {
	switch {
	case b == nil:
		return memoryReader{bytes.NewReader(nil)}, nil
	case b.open == nil:
		return memoryReader{bytes.NewReader(b.data)}, nil
	}
	return b.open()
}

// A memoryReader, unlike io.NopCloser's, can still seek.
type memoryReader struct{ *bytes.Reader }

func (memoryReader) Close() error { return nil }

// ReadAll returns the whole content, which the caller must not change.
func (b *Blob) ReadAll() ([]byte, error) {
	return b.Head(b.Size())
}

// Head returns at most the first n bytes, which the caller must not change.
func (b *Blob) Head(n int64) ([]byte, error) {
	n = min(n, b.Size())
	if n == 0 {
		return nil, nil
	}
	if b.open == nil {
		return b.data[:n:n], nil
	}
	reader, err := b.open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	head := make([]byte, n)
	_, err = io.ReadFull(reader, head)
	return head, err
}

// WriteTo copies the content to w.
func (b *Blob) WriteTo(w io.Writer) (int64, error) {
	reader, err := b.Open()
	if err != nil {
		return 0, err
	}
	defer reader.Close()
	return io.Copy(w, reader)
}
