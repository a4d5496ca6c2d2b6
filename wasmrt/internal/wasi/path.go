package wasi

import "github.com/tryout-judge/tryout/wasmrt/internal/memfs"

const (
	lookupFollow = 1

	openCreate    = 1 << 0
	openDirectory = 1 << 1
	openExclusive = 1 << 2
	openTruncate  = 1 << 3

	// longestText is more than any path that memfs accepts, so cutting one there changes no answer.
	longestText = 8 << 10
	// pathCost is a lookup's charge, in bytes: with links, it can take far longer than its path suggests.
	pathCost = 8 << 10
)

func text(m Memory, address, length uint64) string {
	return string(m.Slice(address, min(length, longestText)))
}

func (s *System) find(m Memory, fd, address, length, flags uint64) (memfs.Place, Errno) {
	d := s.descriptor(fd)
	switch {
	case d == nil:
		return memfs.Place{}, eBadFile
	case d.node == nil:
		return memfs.Place{}, eNotDir
	}
	s.Host.Charge(pathCost)
	place, err := s.FS.Find(d.node, text(m, address, length), flags&lookupFollow != 0)
	return place, errnoOf(err)
}

func (s *System) lookup(m Memory, fd, address, length, flags uint64) (*memfs.Node, Errno) {
	place, errno := s.find(m, fd, address, length, flags)
	if errno == success && place.Node == nil {
		errno = eNotExist
	}
	return place.Node, errno
}

// onName makes a call of an operation whose first three arguments are a directory and a path.
func onName(operation func(*memfs.FS, memfs.Place) error) func(*System, Memory, []uint64) Errno {
	return func(s *System, m Memory, args []uint64) Errno {
		place, errno := s.find(m, args[0], args[1], args[2], 0)
		if errno != success {
			return errno
		}
		return errnoOf(operation(s.FS, place))
	}
}

func (s *System) link(m Memory, args []uint64) Errno {
	n, errno := s.lookup(m, args[0], args[2], args[3], args[1])
	if errno != success {
		return errno
	}
	return onName(func(f *memfs.FS, at memfs.Place) error { return f.Link(at, n) })(s, m, args[4:])
}

func (s *System) symlink(m Memory, args []uint64) Errno {
	target := text(m, args[0], args[1])
	return onName(func(f *memfs.FS, at memfs.Place) error { return f.Symlink(at, target) })(s, m, args[2:])
}

func (s *System) rename(m Memory, args []uint64) Errno {
	from, errno := s.find(m, args[0], args[1], args[2], 0)
	if errno != success {
		return errno
	}
	return onName(func(f *memfs.FS, to memfs.Place) error { return f.Rename(from, to) })(s, m, args[3:])
}

func (s *System) readLink(m Memory, args []uint64) Errno {
	n, errno := s.lookup(m, args[0], args[1], args[2], 0)
	switch {
	case errno != success:
		return errno
	case n.Kind != memfs.Symlink:
		return eInvalid
	}
	m.put32(args[5], copy(m.Slice(args[3], args[4]), n.Target))
	return success
}

func (s *System) open(m Memory, args []uint64) Errno {
	lookupFlags, how, access := args[1], args[4], args[5]&(rightRead|rightWrite)
	if how&openCreate != 0 && how&openExclusive != 0 {
		lookupFlags = 0
	}
	fd, errno := s.freeDescriptor()
	if errno != success {
		return errno
	}
	place, errno := s.find(m, args[0], args[2], args[3], lookupFlags)
	if errno != success {
		return errno
	}
	n, err := s.openNode(place, how, access&rightWrite != 0)
	if err != nil {
		return errnoOf(err)
	}
	d := &descriptor{node: n, access: access}
	if n.Kind == memfs.Device {
		d = s.device(n.Target, access)
	}
	s.FS.Hold(n)
	d.flags = uint16(args[7])
	s.descriptors[fd] = d
	m.put32(args[8], fd)
	return success
}

func (s *System) openNode(place memfs.Place, how uint64, write bool) (*memfs.Node, error) {
	switch n, create := place.Node, how&openCreate != 0; {
	case create && how&openDirectory != 0:
		return nil, memfs.ErrInvalid
	case n == nil && create:
		return s.FS.Create(place)
	case n == nil:
		return nil, memfs.ErrNotExist
	case create && how&openExclusive != 0:
		return nil, memfs.ErrExist
	case n.Kind != memfs.Dir && how&openDirectory != 0:
		return nil, memfs.ErrNotDir
	case n.Kind == memfs.Symlink:
		return nil, memfs.ErrLoop
	case n.Kind == memfs.Dir && (write || how&(openCreate|openTruncate) != 0):
		return nil, memfs.ErrIsDir
	case n.Kind == memfs.File && write && !n.Writable():
		return nil, memfs.ErrReadOnly
	case n.Kind == memfs.File && how&openTruncate != 0:
		return n, s.FS.Truncate(n, 0)
	default:
		return n, nil
	}
}
