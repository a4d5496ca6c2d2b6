package native

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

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

func (s *source) readWithoutWaiting(p []byte) (n int, err error) {
	raw, err := s.from.SyscallConn()
	if err != nil {
		return 0, err
	}
	controlErr := raw.Control(func(fd uintptr) { n, err = unix.Read(int(fd), p) })
	return n, errors.Join(err, controlErr)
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
