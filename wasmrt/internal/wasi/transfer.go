package wasi

// maxVectors is Linux's IOV_MAX.
const maxVectors = 1024

// A transfer reads or writes one buffer at *position, which it advances.
// again says that the same call has already moved some bytes.
type transfer func(s *System, d *descriptor, p []byte, position *int64, again bool) (int, Errno)

func atPosition(move transfer) fileCall {
	return func(s *System, m Memory, d *descriptor, args []uint64) Errno {
		return s.vectored(m, d, move, args[0], args[1], &d.position, args[2])
	}
}

func atOffset(move transfer) fileCall {
	return func(s *System, m Memory, d *descriptor, args []uint64) Errno {
		if !d.seekable() {
			return eNoSeek
		}
		offset := int64(args[2])
		return s.vectored(m, d, move, args[0], args[1], &offset, args[3])
	}
}

func (s *System) vectored(m Memory, d *descriptor, move transfer, vectors, count uint64, position *int64, totalAt uint64) Errno {
	if count > maxVectors {
		return eInvalid
	}
	total := 0
	for i := range count {
		p := m.Vector(vectors + i*vectorSize)
		if p == nil {
			panic(ErrFault)
		}
		n, errno := move(s, d, p, position, total > 0)
		if errno != success && total == 0 {
			return errno
		}
		total += n
		s.Host.Charge(n)
		if n < len(p) {
			break
		}
	}
	m.put32(totalAt, total)
	return success
}

func (s *System) read(d *descriptor, p []byte, position *int64, again bool) (int, Errno) {
	if d.access&rightRead == 0 {
		return 0, eBadFile
	}
	switch d.device {
	case "":
		n, err := d.node.Read(p, *position)
		*position += int64(n)
		return n, errnoOf(err)
	case deviceStdin:
		return s.readLive(p, !again && d.flags&flagNonblock == 0)
	case deviceRandom, deviceURandom:
		s.inPieces(p, fillRandom)
		return len(p), success
	case deviceZero:
		clear(p)
		return len(p), success
	}
	return 0, success
}

func (s *System) readLive(p []byte, block bool) (int, Errno) {
	if len(p) == 0 {
		return 0, success
	}
	timeout := Forever
	if !block {
		timeout = 0
	}
	if !s.Host.Wait(true, timeout) {
		return 0, eAgain
	}
	return s.Host.Read(p), success
}

func (s *System) write(d *descriptor, p []byte, position *int64, _ bool) (int, Errno) {
	if d.access&rightWrite == 0 {
		return 0, eBadFile
	}
	switch d.device {
	case "":
		if d.flags&flagAppend != 0 {
			*position = d.node.Size()
		}
		s.chargeGrowth(d, *position)
		if err := s.FS.Write(d.node, p, *position); err != nil {
			return 0, errnoOf(err)
		}
		*position += int64(len(p))
	case deviceStdout:
		s.Host.Write(1, p)
	case deviceStderr:
		s.Host.Write(2, p)
	}
	return len(p), success
}

// chargeGrowth accounts for the zeros that lengthen a file to size.
func (s *System) chargeGrowth(d *descriptor, size int64) {
	if gap := size - d.node.Size(); gap > 0 {
		s.Host.Charge(int(min(gap, 1<<30)))
	}
}

func (s *System) truncate(_ Memory, d *descriptor, args []uint64) Errno {
	if d.node == nil || d.access&rightWrite == 0 {
		return eInvalid
	}
	s.chargeGrowth(d, int64(args[0]))
	return errnoOf(s.FS.Truncate(d.node, int64(args[0])))
}

func (s *System) allocate(m Memory, d *descriptor, args []uint64) Errno {
	offset, length := int64(args[0]), int64(args[1])
	if d.node == nil || offset < 0 || length <= 0 {
		return eInvalid
	}
	return s.truncate(m, d, []uint64{max(args[0]+args[1], uint64(d.node.Size()))})
}
