package judge

import (
	"fmt"
	"io"
	"os"

	"github.com/tryout-judge/tryout/sandbox"
)

const spoolMemory = 4 << 20

// A spool holds a test's whole output for the checker: in memory while it is small, then in a temporary file.
type spool struct {
	data []byte
	file *os.File
	size int64
	err  error
}

func (s *spool) Write(data []byte) (int, error) {
	s.size += int64(len(data))
	if s.size <= spoolMemory {
		s.data = append(s.data, data...)
		return len(data), nil
	}
	if s.file == nil && s.err == nil {
		if s.file, s.err = os.CreateTemp("", "tryout-output-"); s.err == nil {
			// Where an open file can be removed, not even a crash then leaves it behind.
			_ = os.Remove(s.file.Name())
			_, s.err = s.file.Write(s.data)
			s.data = nil
		}
	}
	if s.err == nil {
		_, s.err = s.file.Write(data)
	}
	return len(data), s.err
}

// content is valid until the spool is closed.
func (s *spool) content() (*sandbox.Blob, error) {
	if s.err != nil {
		return nil, fmt.Errorf("keeping the program's output: %w", s.err)
	}
	if s.file == nil {
		return sandbox.Bytes(s.data), nil
	}
	return sandbox.Lazy(s.size, func() (io.ReadCloser, error) {
		return io.NopCloser(io.NewSectionReader(s.file, 0, s.size)), nil
	}), nil
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
