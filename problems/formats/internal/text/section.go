package text

import (
	"errors"
	"io"
	"strings"

	"github.com/tryout-judge/tryout/sandbox"
)

type readCloser struct {
	io.Reader
	io.Closer
}

// Section is the part of whole from one offset up to another, read on demand.
func Section(whole *sandbox.Blob, from, to int64) *sandbox.Blob {
	return sandbox.Lazy(to-from, func() (io.ReadCloser, error) {
		source, err := whole.Open()
		if err != nil {
			return nil, err
		}
		if seeker, ok := source.(io.Seeker); ok {
			_, err = seeker.Seek(from, io.SeekStart)
		} else {
			_, err = io.CopyN(io.Discard, source, from)
		}
		if err != nil {
			return nil, errors.Join(err, source.Close())
		}
		return readCloser{io.LimitReader(source, to-from), source}, nil
	})
}

// Terminated is blob with a line break at its end, which is added if it has none.
func Terminated(blob *sandbox.Blob) (*sandbox.Blob, error) {
	last, err := Section(blob, max(0, blob.Size()-1), blob.Size()).ReadAll()
	if err != nil || string(last) == "\n" {
		return blob, err
	}
	return sandbox.Lazy(blob.Size()+1, func() (io.ReadCloser, error) {
		source, err := blob.Open()
		if err != nil {
			return nil, err
		}
		return readCloser{io.MultiReader(source, strings.NewReader("\n")), source}, nil
	}), nil
}
