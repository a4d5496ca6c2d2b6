package api

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

const (
	// maxValues is far above any real request. Without it, "{}," repeated would take tens of times its size in memory.
	maxValues = 200_000

	// LongestEscape is how many bytes JSON may spend on one byte of text.
	LongestEscape = 6
	// exactBytes of a request stay as they came, so that in an ordinary one the place of a syntax error is the sender's own.
	exactBytes = 64 << 10
)

// A scanner passes JSON through until it has seen maxValues commas between values. It writes out the characters
// that were sent as \u escapes, so that a text costs the same memory, and meets the same limits, however it is spelt.
type scanner struct {
	transform.NopResetter
	// exact is how many more bytes stay as they come.
	exact  int
	values int
	quoted bool
}

// Transform implements transform.Transformer.
func (s *scanner) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	defer func() { s.exact = max(0, s.exact-read) }()
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		switch b := src[read]; {
		case b == '\\' && s.quoted:
			if len(src)-read < 2*LongestEscape && !atEOF {
				return written, read, transform.ErrShortSrc
			}
			n, size := s.escape(dst[written:], src[read:], read)
			written, read = written+n, read+size
			continue
		case b == '"':
			s.quoted = !s.quoted
		case b == ',' && !s.quoted:
			if s.values++; s.values > maxValues {
				return written, read, TooLarge("body_too_large", "A request may have %d JSON values.", maxValues)
			}
		}
		dst[written] = src[read]
		written, read = written+1, read+1
	}
	return written, read, nil
}

// escape passes on the escape that begins src, at that place in the call of Transform.
// It writes out a \u escape, or a pair of them, unless JSON has no shorter spelling.
func (s *scanner) escape(dst, src []byte, place int) (written, read int) {
	r, read := codeUnit(src), LongestEscape
	if r < 0 && bytes.HasPrefix(src, []byte(`\u`)) {
		s.exact = math.MaxInt // or a digit that is written out next could complete it
	}
	if utf16.IsSurrogate(r) {
		if r, read = utf16.DecodeRune(r, codeUnit(src[read:])), 2*read; r == utf8.RuneError {
			r = -1
		}
	}
	switch {
	case r < ' ' || place < s.exact:
		n := copy(dst[:2], src)
		return n, n
	case r == '"' || r == '\\':
		return copy(dst, []byte{'\\', byte(r)}), read
	}
	return utf8.EncodeRune(dst, r), read
}

// codeUnit is negative unless text begins with a whole \u escape.
func codeUnit(text []byte) rune {
	var unit [2]byte
	if len(text) < LongestEscape || !bytes.HasPrefix(text, []byte(`\u`)) {
		return -1
	}
	if _, err := hex.Decode(unit[:], text[2:LongestEscape]); err != nil {
		return -1
	}
	return rune(binary.BigEndian.Uint16(unit[:]))
}
