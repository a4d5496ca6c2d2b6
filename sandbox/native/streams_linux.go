package native

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
)

// streams are a run's standard descriptors. They lead straight from the program to the server.
type streams struct {
	spec   sandbox.Spec
	guest  []int    // the program's ends, until the warden has them
	input  *os.File // the server's end of Live input
	output output
}

// openStreams gives the descriptors to owner, unless that is -1, so that /dev/stdout can be opened.
func openStreams(spec sandbox.Spec, owner int) (*streams, error) {
	s := &streams{spec: spec, output: output{room: spec.Limits.Output}}
	err := s.openInput()
	if err == nil {
		err = s.openOutput(spec.Stdout, spec.Terminal)
	}
	if err == nil && spec.SameOutput {
		err = s.shareOutput()
	} else if err == nil {
		err = s.openOutput(spec.Stderr, false)
	}
	for _, fd := range s.guest {
		if err == nil && owner >= 0 {
			err = unix.Fchown(fd, owner, owner)
		}
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *streams) openInput() error {
	if s.spec.Live == nil {
		return s.openPreparedInput()
	}
	ours, theirs, err := openChannel(s.spec.Terminal, true)
	if err == nil {
		s.input, s.guest = ours, append(s.guest, theirs)
	}
	return err
}

// openPreparedInput makes a regular file that has no name and cannot be changed.
func (s *streams) openPreparedInput() error {
	fd, err := unix.MemfdCreate("stdin", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return err
	}
	s.guest = append(s.guest, fd)
	if _, err := s.spec.Stdin.WriteTo(&fileWriter{fd: fd}); err != nil {
		return err
	}
	_, err = unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_WRITE|unix.F_SEAL_GROW|unix.F_SEAL_SHRINK|unix.F_SEAL_SEAL)
	return err
}

// fileWriter fills a file and leaves its position at the start.
type fileWriter struct {
	fd     int
	offset int64
}

func (w *fileWriter) Write(p []byte) (int, error) {
	n, err := unix.Pwrite(w.fd, p, w.offset)
	if err != nil {
		return 0, err
	}
	w.offset += int64(n)
	return n, nil
}

func (s *streams) openOutput(to io.Writer, terminal bool) error {
	ours, theirs, err := openChannel(terminal, false)
	if err == nil {
		s.output.sources, s.guest = append(s.output.sources, &source{from: ours, to: to}), append(s.guest, theirs)
	}
	return err
}

// shareOutput makes stderr another descriptor for stdout.
func (s *streams) shareOutput() error {
	fd, err := unix.FcntlInt(uintptr(s.guest[len(s.guest)-1]), unix.F_DUPFD_CLOEXEC, 0)
	if err == nil {
		s.guest = append(s.guest, fd)
	}
	return err
}

// openChannel makes a pipe or a terminal. Only the server's end is non-blocking.
func openChannel(terminal, input bool) (ours *os.File, theirs int, err error) {
	var ends [2]int
	if terminal {
		ends, err = openTerminal()
	} else if err = unix.Pipe2(ends[:], unix.O_CLOEXEC); input {
		ends[0], ends[1] = ends[1], ends[0]
	}
	if err != nil {
		return nil, 0, err
	}
	if _, err := unix.FcntlInt(uintptr(ends[0]), unix.F_SETFL, unix.O_NONBLOCK); err != nil {
		return nil, 0, errors.Join(err, unix.Close(ends[0]), unix.Close(ends[1]))
	}
	return os.NewFile(uintptr(ends[0]), "stream"), ends[1], nil
}

// start begins to move data. It calls overflow once if the output passes its limit.
func (s *streams) start(overflow func()) {
	s.closeGuestEnds()
	s.output.start(overflow)
	switch {
	case s.input == nil:
	case s.spec.Terminal:
		go typeInto(s.input, s.spec.Live)
	default:
		go func() {
			_, _ = io.Copy(struct{ io.Writer }{s.input}, struct{ io.Reader }{s.spec.Live})
			_ = s.input.Close()
		}()
	}
}

// finish delivers the rest of the output of a program that has ended, and reports whether there was too much.
func (s *streams) finish(unflushed []byte) bool {
	if s.input != nil {
		_ = s.input.Close()
	}
	return s.output.finish(unflushed)
}

func (s *streams) closeGuestEnds() {
	for _, fd := range s.guest {
		_ = unix.Close(fd)
	}
	s.guest = nil
}

func (s *streams) close() {
	s.closeGuestEnds()
	if s.input != nil {
		_ = s.input.Close()
	}
	for _, source := range s.output.sources {
		_ = source.from.Close()
	}
}
