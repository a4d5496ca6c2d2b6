package check

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/tryout-judge/tryout/sandbox"
)

const (
	// maxWord is the most that a scanner holds of a text, and so the longest word that can be read as a number.
	maxWord = 64 << 10
	// eof is what peek gives past the last byte.
	eof = -1
	bom = "\xef\xbb\xbf"
)

// A scanner reads a text through a window of bounded size. A failure to read looks like the end, and is kept in err.
type scanner struct {
	ctx  context.Context
	blob *sandbox.Blob
	raw  bool // keep a BOM, and line ends as they are

	source  io.ReadCloser
	window  []byte
	unread  []byte // the end of what the window holds
	filled  int64  // the offset just past unread
	started bool
	afterCR bool
	drained bool
	err     error
}

func newScanner(ctx context.Context, blob *sandbox.Blob, raw bool) *scanner {
	// The spare bytes let a short text arrive together with its end.
	s := &scanner{ctx: ctx, blob: blob, raw: raw, window: make([]byte, min(blob.Size(), maxWord)+int64(len(bom))+1)}
	s.open()
	return s
}

func (s *scanner) open() {
	s.unread, s.filled, s.started, s.afterCR = nil, 0, false, false
	source, err := s.blob.Open()
	if err != nil {
		s.err, s.drained = err, true
		return
	}
	s.source, s.drained = source, false
}

func (s *scanner) close() {
	if s.source != nil {
		_ = s.source.Close() // nothing was written, so nothing can be lost
		s.source = nil
	}
}

// offset counts the bytes that have been passed, after line ends are unified.
func (s *scanner) offset() int64 {
	return s.filled - int64(len(s.unread))
}

// seek goes to an offset, showing visit all that lies before it.
func (s *scanner) seek(offset int64, visit func([]byte)) {
	s.close()
	s.open()
	for s.offset() < offset && s.peek() != eof {
		n := min(int64(len(s.unread)), offset-s.offset())
		visit(s.unread[:n])
		s.unread = s.unread[n:]
	}
}

// fill reads on behind what is unread, and reports whether it is worth looking again.
func (s *scanner) fill() bool {
	if s.drained {
		return false
	}
	kept := copy(s.window, s.unread)
	if kept == len(s.window) {
		s.err, s.drained = errors.New("the file has grown since the problem was loaded"), true
		return false
	}
	fresh := s.read(s.window[kept:])
	if !s.raw {
		fresh = s.unify(fresh)
	}
	s.started = true
	s.unread = s.window[:kept+len(fresh)]
	s.filled += int64(len(fresh))
	return true
}

// read fills room. io.ReadFull would not do: it reports a text's end as a truncated archive reports its damage.
func (s *scanner) read(room []byte) []byte {
	n, err := 0, s.ctx.Err()
	for n < len(room) && err == nil {
		var more int
		more, err = s.source.Read(room[n:])
		n += more
	}
	s.drained = err != nil
	if s.drained && !errors.Is(err, io.EOF) {
		s.err = err
	}
	return room[:n]
}

// unify drops a leading BOM and turns CRLF and CR into LF, in place.
func (s *scanner) unify(fresh []byte) []byte {
	rest := fresh
	if !s.started {
		rest = bytes.TrimPrefix(rest, []byte(bom))
	}
	if len(rest) == len(fresh) && !s.afterCR && bytes.IndexByte(rest, '\r') < 0 {
		return fresh
	}
	unified := fresh[:0]
	for _, b := range rest {
		switch {
		case b == '\r':
			unified = append(unified, '\n')
		case b != '\n' || !s.afterCR:
			unified = append(unified, b)
		}
		s.afterCR = b == '\r'
	}
	return unified
}

// peek gives the next byte, or eof.
func (s *scanner) peek() int {
	for len(s.unread) == 0 {
		if !s.fill() {
			return eof
		}
	}
	return int(s.unread[0])
}

// at reports whether the next byte is of the class.
func (s *scanner) at(c class) bool {
	next := s.peek()
	return next != eof && c.has(byte(next))
}

// accept passes the next byte if it is b.
func (s *scanner) accept(b byte) bool {
	if s.peek() != int(b) {
		return false
	}
	s.unread = s.unread[1:]
	return true
}

// skip passes bytes of the class, and counts the line breaks among them.
func (s *scanner) skip(c class) (breaks int) {
	for s.peek() != eof {
		for i, b := range s.unread {
			if !c.has(b) {
				s.unread = s.unread[i:]
				return breaks
			}
			if b == '\n' {
				breaks++
			}
		}
		s.unread = nil
	}
	return breaks
}

// take passes up to maxWord bytes of the class and returns them. They are valid until the scanner is next used.
func (s *scanner) take(c class) []byte {
	n := 0
	for {
		within := s.unread[:min(len(s.unread), maxWord)]
		for n < len(within) && c.has(within[n]) {
			n++
		}
		if n < len(s.unread) || n == maxWord || !s.fill() {
			taken := s.unread[:n]
			s.unread = s.unread[n:]
			return taken
		}
	}
}
