package meter

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// A reader decodes the binary format. After the first error it is empty and yields zeros,
// so that callers check once, at the end.
type reader struct {
	rest []byte
	err  error
}

var errTruncated = errors.New("the module is cut short")

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.rest = nil
}

func (r *reader) unsupported(format string, args ...any) {
	r.fail(fmt.Errorf("%w: "+format, append([]any{errors.ErrUnsupported}, args...)...))
}

func (r *reader) more() bool { return len(r.rest) > 0 }

func (r *reader) take(n uint32) []byte {
	if uint64(n) > uint64(len(r.rest)) {
		r.fail(errTruncated)
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) byte() byte {
	if b := r.take(1); b != nil {
		return b[0]
	}
	return 0
}

func (r *reader) u32() uint32 {
	value, n := binary.Uvarint(r.rest)
	if n <= 0 || value>>32 != 0 {
		r.fail(errors.New("a number is malformed"))
		return 0
	}
	r.rest = r.rest[n:]
	return uint32(value)
}

func (r *reader) signed() int64 {
	var value int64
	for shift := 0; shift < 70; shift += 7 {
		b := r.byte()
		value |= int64(b&0x7f) << shift
		if b < 0x80 {
			if b&0x40 != 0 {
				value |= -1 << (shift + 7)
			}
			return value
		}
	}
	r.fail(errors.New("a number is malformed"))
	return 0
}

// count reads the length of a vector, each of whose items takes at least a byte.
func (r *reader) count() uint32 {
	n := r.u32()
	if uint64(n) > uint64(len(r.rest)) {
		r.fail(errTruncated)
		return 0
	}
	return n
}

// sized reads bytes that follow their length.
func (r *reader) sized() []byte { return r.take(r.u32()) }

// since returns what has been read since rest was mark.
func (r *reader) since(mark []byte) []byte { return mark[:len(mark)-len(r.rest)] }

// offset reads the constant expression that places a segment.
func (r *reader) offset() uint32 {
	op, value, end := r.byte(), r.signed(), r.byte()
	if op != opI32Const || end != opEnd {
		r.unsupported("a segment's offset is not a constant")
	}
	return uint32(value)
}
