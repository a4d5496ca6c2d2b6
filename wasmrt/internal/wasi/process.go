package wasi

import (
	"crypto/rand"
	"slices"
	"time"
)

const (
	clockRealtime = iota
	clockMonotonic
	clockProcess
	clockThread
)

// uptime is where the monotonic clock starts: programs take a zero to mean "never".
const uptime = time.Hour

func putSizes(m Memory, list []string, countAt, sizeAt uint64) Errno {
	size := 0
	for _, text := range list {
		size += len(text) + 1
	}
	m.put32(countAt, len(list))
	m.put32(sizeAt, size)
	return success
}

func putStrings(m Memory, list []string, pointersAt, textAt uint64) Errno {
	for i, text := range list {
		m.put32(pointersAt+4*uint64(i), int(textAt))
		size := uint64(len(text)) + 1
		copy(m.record(textAt, size), text)
		textAt += size
	}
	return success
}

func (s *System) now(clock uint64) (nanoseconds int64, errno Errno) {
	switch clock {
	case clockRealtime:
		return time.Now().UnixNano(), success
	case clockMonotonic:
		return int64(uptime + time.Since(s.started)), success
	case clockProcess, clockThread:
		return int64(s.Host.CPU()), success
	}
	return 0, eInvalid
}

func (s *System) clockTime(m Memory, args []uint64) Errno {
	now, errno := s.now(args[0])
	m.put64(args[2], now)
	return errno
}

func (s *System) clockResolution(m Memory, args []uint64) Errno {
	_, errno := s.now(args[0])
	m.put64(args[1], 1)
	return errno
}

func (s *System) random(m Memory, args []uint64) Errno {
	s.inPieces(m.Slice(args[0], args[1]), fillRandom)
	return success
}

func fillRandom(p []byte) { rand.Read(p) }

// inPieces charges as it goes, so that the host can stop a program in the middle of a long call.
func (s *System) inPieces(p []byte, fill func([]byte)) {
	for piece := range slices.Chunk(p, 64<<10) {
		s.Host.Charge(len(piece))
		fill(piece)
	}
}

func (s *System) exit(_ Memory, args []uint64) Errno {
	s.Host.Exit(int(args[0]))
	return success
}
