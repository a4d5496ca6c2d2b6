package catalog

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
)

// SameFile reports whether two versions of a problem have the same content under a name, and false if either cannot be read.
// It seldom reads, since revisions share their unchanged files.
func SameFile(a, b fs.FS, name string) bool {
	infoA, errA := fs.Stat(a, name)
	infoB, errB := fs.Stat(b, name)
	if errA != nil || errB != nil || infoA.Size() != infoB.Size() {
		return false
	}
	if os.SameFile(infoA, infoB) {
		return true
	}
	first, err := a.Open(name)
	if err != nil {
		return false
	}
	defer first.Close()
	second, err := b.Open(name)
	if err != nil {
		return false
	}
	defer second.Close()
	size := min(infoA.Size()+1, 64<<10)
	for chunkA, chunkB := make([]byte, size), make([]byte, size); ; {
		n, err := io.ReadFull(first, chunkA)
		m, _ := io.ReadFull(second, chunkB)
		if !bytes.Equal(chunkA[:n], chunkB[:m]) {
			return false
		}
		if err != nil {
			return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		}
	}
}
