// Package text turns files as people save them into clean text: UTF-8 with no mark, and LF at line ends.
package text

import (
	"bytes"
	"errors"
	"io"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tryout-judge/tryout/sandbox"
)

// ErrUndecodable is the cause for a file that is binary or in some other encoding.
var ErrUndecodable = errors.New("is not UTF-8 text: save it as UTF-8")

// Clean returns the clean form of raw, which is raw itself if it needs no change.
// It streams through the content once, to check it and learn the clean size, and keeps none of it.
func Clean(raw *sandbox.Blob) (*sandbox.Blob, error) { return Decode(raw, nil) }

// Decode is Clean for text in the given encoding, unless its byte order mark names another. Nil means UTF-8.
func Decode(raw *sandbox.Blob, from encoding.Encoding) (*sandbox.Blob, error) {
	if from == nil {
		if clean, err := isClean(raw); clean || err != nil {
			return raw, err
		}
		from = encoding.Nop
	}
	open := func() (io.ReadCloser, error) {
		source, err := raw.Open()
		if err != nil {
			return nil, err
		}
		decoder := transform.Chain(unicode.BOMOverride(from.NewDecoder()), encoding.UTF8Validator, lineEnds{})
		return readCloser{transform.NewReader(source, decoder), source}, nil
	}
	size, err := sandbox.Lazy(0, open).WriteTo(io.Discard)
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = ErrUndecodable
	}
	return sandbox.Lazy(size, open), err
}

type chunk [64 << 10]byte

var chunks = sync.Pool{New: func() any { return new(chunk) }}

// isClean is the fast path: nearly every test file is clean, and can then be served straight from disk.
func isClean(raw *sandbox.Blob) (bool, error) {
	source, err := raw.Open()
	if err != nil {
		return false, err
	}
	defer source.Close()
	buffer := chunks.Get().(*chunk)
	defer chunks.Put(buffer)
	for held := 0; ; {
		n, err := io.ReadFull(source, buffer[held:])
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return false, err
		}
		data, last := buffer[:held+n], err != nil
		end := len(data)
		if !last { // the final character may be cut in two
			for end--; end > len(data)-utf8.UTFMax && !utf8.RuneStart(data[end]); {
				end--
			}
		}
		if bytes.HasPrefix(data, []byte("\uFEFF")) || bytes.IndexByte(data, '\r') >= 0 ||
			bytes.IndexByte(data, 0) >= 0 || !utf8.Valid(data[:end]) {
			return false, nil
		}
		if last {
			return true, nil
		}
		held = copy(buffer[:], data[end:])
	}
}

// lineEnds turns CRLF and a lone CR into LF. It refuses NUL, which is what UTF-16 without its mark looks like.
type lineEnds struct{ transform.NopResetter }

func (lineEnds) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for ; read < len(src); read, written = read+1, written+1 {
		b := src[read]
		switch {
		case written == len(dst):
			return written, read, transform.ErrShortDst
		case b == 0:
			return written, read, ErrUndecodable
		case b == '\r' && read+1 == len(src) && !atEOF:
			return written, read, transform.ErrShortSrc
		case b == '\r':
			b = '\n'
			if read+1 < len(src) && src[read+1] == '\n' {
				read++
			}
		}
		dst[written] = b
	}
	return written, read, nil
}
