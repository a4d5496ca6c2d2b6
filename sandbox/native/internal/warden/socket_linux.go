package warden

import (
	"errors"
	"io"

	"golang.org/x/sys/unix"
)

// socket is the warden's end of the link. It blocks its thread, which is quicker than Go's poller.
type socket struct {
	fd          int
	descriptors []int
}

func (s *socket) Read(p []byte) (int, error) {
	var control [64]byte
	n, controlBytes, _, _, err := unix.Recvmsg(s.fd, p, control[:], unix.MSG_CMSG_CLOEXEC)
	switch {
	case errors.Is(err, unix.EINTR):
		return s.Read(p)
	case err != nil:
		return 0, err
	case n == 0:
		return 0, io.EOF
	}
	messages, err := unix.ParseSocketControlMessage(control[:controlBytes])
	if len(messages) > 0 {
		s.descriptors, err = unix.ParseUnixRights(&messages[0])
	}
	return n, err
}

func (s *socket) Write(p []byte) (int, error) {
	written := 0
	for written < len(p) {
		n, err := unix.Write(s.fd, p[written:])
		if err != nil && !errors.Is(err, unix.EINTR) {
			return written, err
		}
		written += max(n, 0)
	}
	return written, nil
}

// takeDescriptors hands over those that came with the last message.
func (s *socket) takeDescriptors() []int {
	descriptors := s.descriptors
	s.descriptors = nil
	return descriptors
}
