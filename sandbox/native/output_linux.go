package native

import (
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"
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

func (o *output) start(overflow func()) {
	o.overflow = overflow
	for _, s := range o.sources {
		o.copying.Go(func() {
			if err := o.copy(s, s.from.Read); errors.Is(err, os.ErrDeadlineExceeded) {
				_ = o.copy(s, s.readWithoutWaiting)
			}
		})
	}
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

func (s *source) readWithoutWaiting(p []byte) (n int, err error) {
	raw, err := s.from.SyscallConn()
	if err != nil {
		return 0, err
	}
	controlErr := raw.Control(func(fd uintptr) { n, err = unix.Read(int(fd), p) })
	return n, errors.Join(err, controlErr)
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

// finish does not wait for the streams' ends: a descriptor in transit on a socket can outlive every process.
func (o *output) finish(unflushed []byte) (overflowed bool) {
	for _, s := range o.sources {
		_ = s.from.SetReadDeadline(time.Unix(1, 0))
	}
	o.copying.Wait()
	if o.room >= 0 {
		o.deliver(o.sources[0], unflushed[:min(int64(len(unflushed)), o.room)])
	}
	return o.room < 0
}
