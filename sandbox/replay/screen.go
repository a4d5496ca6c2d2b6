package replay

import (
	"bytes"
	"io"
)

// A Screen passes on each piece of a program's output once, however often the program starts again.
// It counts lines and not bytes, so that a random number of another length garbles nothing.
type Screen struct {
	To              io.Writer
	delivered, skip place
}

// A place in a stream is a number of whole lines and of bytes after them.
type place struct{ lines, column int }

// Restart says that what is written next is the beginning again.
func (s *Screen) Restart() {
	s.skip = s.delivered
}

func (s *Screen) Write(data []byte) (int, error) {
	fresh := data
	for ; s.skip.lines > 0 && len(fresh) > 0; s.skip.lines-- {
		var ended bool
		if _, fresh, ended = bytes.Cut(fresh, []byte{'\n'}); !ended {
			break
		}
	}
	if s.skip.column > 0 {
		line, _, ended := bytes.Cut(fresh, []byte{'\n'})
		seen := min(s.skip.column, len(line))
		fresh = fresh[seen:]
		if s.skip.column -= seen; ended {
			s.skip.column = 0
		}
	}
	if len(fresh) == 0 {
		return len(data), nil
	}
	if last := bytes.LastIndexByte(fresh, '\n'); last >= 0 {
		s.delivered = place{s.delivered.lines + bytes.Count(fresh, []byte{'\n'}), len(fresh) - last - 1}
	} else {
		s.delivered.column += len(fresh)
	}
	_, err := s.To.Write(fresh)
	return len(data), err
}
