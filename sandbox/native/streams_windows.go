package native

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox"
)

// streams are a run's standard handles. They lead straight from the program to the server.
type streams struct {
	spec   sandbox.Spec
	guest  []windows.Handle // the program's ends, until it has them
	input  *os.File         // the server's end of Live input
	output output
}

func openStreams(spec sandbox.Spec) (*streams, error) {
	s := &streams{spec: spec, output: output{room: spec.Limits.Output}}
	if err := errors.Join(s.openInput(), s.openOutput(spec.Stdout), s.openOutput(spec.Stderr)); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *streams) openInput() error {
	if s.spec.Live == nil {
		return s.openPreparedInput()
	}
	var theirs, ours windows.Handle
	if err := windows.CreatePipe(&theirs, &ours, nil, maxReadBytes); err != nil {
		return err
	}
	s.input = os.NewFile(uintptr(ours), "stdin")
	return s.give(theirs)
}

// openPreparedInput makes a regular file that the program cannot change, and that goes with its last handle.
func (s *streams) openPreparedInput() error {
	path := filepath.Join(os.TempDir(), "tryout-stdin-"+rand.Text())
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := s.spec.Stdin.WriteTo(io.NewOffsetWriter(file, 0)); err != nil {
		return err
	}
	var theirs windows.Handle
	self := windows.CurrentProcess()
	if err := windows.DuplicateHandle(self, windows.Handle(file.Fd()), self, &theirs, windows.FILE_GENERIC_READ, false, 0); err != nil {
		return err
	}
	return s.give(theirs)
}

func (s *streams) openOutput(to io.Writer) error {
	var ours, theirs windows.Handle
	if err := windows.CreatePipe(&ours, &theirs, nil, maxReadBytes); err != nil {
		return err
	}
	s.output.sources = append(s.output.sources, &source{from: os.NewFile(uintptr(ours), "output"), to: to})
	return s.give(theirs)
}

// give makes a handle inheritable. No other child gets it, since package os/exec too lists what each inherits.
func (s *streams) give(handle windows.Handle) error {
	s.guest = append(s.guest, handle)
	return windows.SetHandleInformation(handle, windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT)
}

// start begins to move data. It calls overflow once if the output passes its limit.
func (s *streams) start(overflow func()) {
	s.closeGuestEnds()
	s.output.overflow = overflow
	for _, source := range s.output.sources {
		s.output.copying.Go(func() { _ = s.output.copy(source, source.from.Read) })
	}
	if s.input != nil {
		go func() {
			_, _ = io.Copy(struct{ io.Writer }{s.input}, struct{ io.Reader }{s.spec.Live})
			_ = s.input.Close()
		}()
	}
}

// finish delivers the rest of the output, and reports whether there was too much.
// If a process may have survived, it does not wait for the streams to end.
func (s *streams) finish(survivors bool) (overflowed bool) {
	if survivors {
		s.close()
	}
	s.output.copying.Wait()
	return s.output.room < 0
}

func (s *streams) closeGuestEnds() {
	for _, handle := range s.guest {
		_ = windows.CloseHandle(handle)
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
