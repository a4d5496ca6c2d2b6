package cli

import (
	"bytes"
	"io"
	"os"
	"runtime"
	"slices"

	"github.com/tryout-judge/tryout/sandbox"
)

// programInput returns standard input as prepared input if it is a file, and otherwise as a stream.
// On Windows, typed and saved lines end in CRLF, which guests would not take apart as its own interpreters do.
func programInput() (prepared *sandbox.Blob, live io.Reader, err error) {
	prepared = redirectedFile(os.Stdin)
	switch windows := runtime.GOOS == "windows"; {
	case prepared != nil && windows:
		text, err := prepared.ReadAll()
		return sandbox.Bytes(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))), nil, err
	case prepared != nil:
		return prepared, nil, nil
	case windows:
		return nil, withoutReturns{os.Stdin}, nil
	}
	return nil, os.Stdin, nil
}

type withoutReturns struct{ io.Reader }

func (r withoutReturns) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		n, err = r.Reader.Read(p)
		n = len(slices.DeleteFunc(p[:n], func(b byte) bool { return b == '\r' }))
	}
	return n, err
}

// redirectedFile returns the unread part of a regular file, and nil for a terminal or a pipe.
func redirectedFile(file *os.File) *sandbox.Blob {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	start, _ := file.Seek(0, io.SeekCurrent)
	size := max(info.Size()-start, 0)
	return sandbox.Lazy(size, func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, start, size)), nil })
}
