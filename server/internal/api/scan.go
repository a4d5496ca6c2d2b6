package api

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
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
	exact, values int
	quoted        bool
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
			text, size := src[read:min(read+2, len(src))], 0
			if read >= s.exact {
				if short, n := unescape(dst[written:written], src[read:]); n > 0 {
					text, size = short, n
				}
			}
			written, read = written+copy(dst[written:], text), read+max(size, len(text))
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

// unescape appends the character of the \u escape, or of the pair of them, that begins text.
// It reads nothing where there is no such escape, or where JSON has no shorter spelling.
func unescape(to, text []byte) (_ []byte, read int) {
	r, read := codeUnit(text), LongestEscape
	if utf16.IsSurrogate(r) {
		if r, read = utf16.DecodeRune(r, codeUnit(text[read:])), 2*read; r == utf8.RuneError {
			return to, 0
		}
	}
	switch {
	case r < ' ':
		return to, 0
	case r == '"' || r == '\\':
		to = append(to, '\\')
	}
	return utf8.AppendRune(to, r), read
}

// codeUnit is zero unless text begins with a \u escape.
func codeUnit(text []byte) rune {
	var unit [2]byte
	if len(text) < LongestEscape || !bytes.HasPrefix(text, []byte(`\u`)) {
		return 0
	}
	if _, err := hex.Decode(unit[:], text[2:LongestEscape]); err != nil {
		return 0
	}
	return rune(binary.BigEndian.Uint16(unit[:]))
}
