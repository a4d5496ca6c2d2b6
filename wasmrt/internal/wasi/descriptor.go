package wasi

import (
	"io"
	"slices"

	"github.com/tryout-judge/tryout/wasmrt/internal/memfs"
)

// MaxDescriptors is how many files a program may have open.
const MaxDescriptors = 1024

const (
	deviceNull    = "null"
	deviceRandom  = "random"
	deviceStderr  = "stderr"
	deviceStdin   = "stdin"
	deviceStdout  = "stdout"
	deviceURandom = "urandom"
	deviceZero    = "zero"
)

const (
	rightRead  = 1 << 1
	rightSeek  = 1 << 2
	rightTell  = 1 << 5
	rightWrite = 1 << 6
	allRights  = 1<<30 - 1

	flagAppend   = 1 << 0
	flagNonblock = 1 << 2
)

// A descriptor is an open file. That of a device has the device's name and no node.
type descriptor struct {
	node      *memfs.Node
	device    string
	access    uint64 // rightRead and rightWrite
	flags     uint16
	position  int64
	preopened bool
}

func (s *System) device(name string, access uint64) *descriptor {
	if name == deviceStdin && s.Stdin != nil {
		return &descriptor{node: s.Stdin, access: access & rightRead}
	}
	return &descriptor{device: name, access: access}
}

func (d *descriptor) seekable() bool {
	return d.device != deviceStdin && d.device != deviceStdout && d.device != deviceStderr
}

func (s *System) descriptor(fd uint64) *descriptor {
	if fd >= uint64(len(s.descriptors)) {
		return nil
	}
	return s.descriptors[fd]
}

// freeDescriptor returns the lowest number not in use.
func (s *System) freeDescriptor() (int, Errno) {
	if fd := slices.Index(s.descriptors, nil); fd >= 0 {
		return fd, success
	}
	if len(s.descriptors) == MaxDescriptors {
		return 0, eTooManyOpen
	}
	s.descriptors = append(s.descriptors, nil)
	return len(s.descriptors) - 1, success
}

func (s *System) close(_ Memory, args []uint64) Errno {
	d := s.descriptor(args[0])
	if d == nil {
		return eBadFile
	}
	if d.node != nil {
		s.FS.Release(d.node)
	}
	s.descriptors[args[0]] = nil
	return success
}

func (s *System) renumber(m Memory, args []uint64) Errno {
	from, to := args[0], args[1]
	if s.descriptor(from) == nil || s.descriptor(to) == nil {
		return eBadFile
	}
	if from != to {
		s.close(m, args[1:])
		s.descriptors[to], s.descriptors[from] = s.descriptors[from], nil
	}
	return success
}

// describe gives what libc derives the access mode from, and isatty: a character device that cannot seek.
func (s *System) describe(m Memory, d *descriptor, args []uint64) Errno {
	rights := allRights&^(rightRead|rightWrite) | d.access
	if !d.seekable() {
		rights &^= rightSeek | rightTell
	}
	record := m.record(args[0], 24)
	record[0] = s.fileType(d)
	le.PutUint16(record[2:], d.flags)
	le.PutUint64(record[8:], rights)
	le.PutUint64(record[16:], allRights)
	return success
}

func (s *System) setFlags(_ Memory, d *descriptor, args []uint64) Errno {
	d.flags = uint16(args[0])
	return success
}

func (s *System) preopened(m Memory, d *descriptor, args []uint64) Errno {
	if !d.preopened {
		return eBadFile
	}
	le.PutUint32(m.record(args[0], 8)[4:], uint32(len("/")))
	return success
}

func (s *System) preopenedName(m Memory, d *descriptor, args []uint64) Errno {
	if !d.preopened {
		return eBadFile
	}
	copy(m.Slice(args[0], args[1]), "/")
	return success
}

func (s *System) seek(m Memory, d *descriptor, args []uint64) Errno {
	if !d.seekable() {
		return eNoSeek
	}
	position := int64(args[0])
	switch args[1] {
	case io.SeekStart:
	case io.SeekCurrent:
		position += d.position
	case io.SeekEnd:
		if d.node != nil {
			position += d.node.Size()
		}
	default:
		return eInvalid
	}
	if position < 0 {
		return eInvalid
	}
	d.position = position
	m.put64(args[2], position)
	return success
}

func (s *System) tell(m Memory, d *descriptor, args []uint64) Errno {
	return s.seek(m, d, []uint64{0, io.SeekCurrent, args[0]})
}
