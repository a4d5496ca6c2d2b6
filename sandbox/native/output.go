//go:build linux || windows

package native

import (
	"io"
	"os"
	"sync"
)

const (
	firstReadBytes = 1 << 10
	maxReadBytes   = 64 << 10
)

// output carries stdout and stderr to their writers, one Write at a time, and never more than the limit.
type output struct {
	sources  []*source // stdout, then stderr
	copying  sync.WaitGroup
	overflow func()

	mu   sync.Mutex
	room int64 // negative once the limit is passed
}

type source struct {
	from *os.File
	to   io.Writer // nil discards
}

// copy starts with a small buffer, because most tests print one line.
func (o *output) copy(s *source, read func([]byte) (int, error)) error {
	buffer := make([]byte, firstReadBytes)
	for {
		n, err := read(buffer)
		if n <= 0 {
			return err
		}
		o.deliver(s, buffer[:n])
		if n == len(buffer) && n < maxReadBytes {
			buffer = make([]byte, 4*n)
		}
	}
}

func (o *output) deliver(s *source, data []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.room < 0 {
		return
	}
	allowed := data[:min(int64(len(data)), o.room)]
	if o.room -= int64(len(data)); o.room < 0 {
		o.overflow()
	}
	if s.to != nil && len(allowed) > 0 {
		if _, err := s.to.Write(allowed); err != nil {
			s.to = nil
		}
	}
}
