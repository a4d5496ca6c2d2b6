package wasi

import (
	"time"

	"github.com/tryout-judge/tryout/wasmrt/internal/memfs"
)

const (
	typeUnknown   = 0 // stands for a pipe
	typeCharacter = 2
	typeDirectory = 3
	typeRegular   = 4
	typeSymlink   = 7
)

const (
	setAccessed = 1 << iota
	setAccessedNow
	setModified
	setModifiedNow
)

func nodeType(n *memfs.Node) byte {
	return [...]byte{memfs.File: typeRegular, memfs.Dir: typeDirectory, memfs.Symlink: typeSymlink, memfs.Device: typeCharacter}[n.Kind]
}

func (s *System) fileType(d *descriptor) byte {
	switch {
	case d.node != nil:
		return nodeType(d.node)
	case d.seekable(), d.device == deviceStdout && s.Terminal:
		return typeCharacter
	}
	return typeUnknown
}

func (s *System) stat(m Memory, d *descriptor, args []uint64) Errno {
	record := m.record(args[0], 64)
	record[16] = s.fileType(d)
	if n := d.node; n != nil {
		le.PutUint64(record, 1)
		le.PutUint64(record[8:], n.Inode)
		le.PutUint64(record[24:], uint64(n.Links))
		le.PutUint64(record[32:], uint64(n.Size()))
		le.PutUint64(record[40:], uint64(n.Accessed))
		le.PutUint64(record[48:], uint64(n.Modified))
		le.PutUint64(record[56:], uint64(n.Modified))
	}
	return success
}

func (s *System) statPath(m Memory, args []uint64) Errno {
	n, errno := s.lookup(m, args[0], args[2], args[3], args[1])
	if errno != success {
		return errno
	}
	if n.Kind == memfs.Device {
		return s.stat(m, s.device(n.Target, 0), args[4:])
	}
	return s.stat(m, &descriptor{node: n}, args[4:])
}

func (s *System) touch(_ Memory, d *descriptor, args []uint64) Errno {
	flags := args[2]
	switch {
	case flags&setAccessed != 0 && flags&setAccessedNow != 0, flags&setModified != 0 && flags&setModifiedNow != 0:
		return eInvalid
	case d.node == nil || !d.node.Writable():
		return eReadOnly
	}
	set := func(field *int64, value, given, now uint64) {
		if flags&given != 0 {
			*field = int64(value)
		} else if flags&now != 0 {
			*field = time.Now().UnixNano()
		}
	}
	set(&d.node.Accessed, args[0], setAccessed, setAccessedNow)
	set(&d.node.Modified, args[1], setModified, setModifiedNow)
	return success
}

func (s *System) touchPath(m Memory, args []uint64) Errno {
	n, errno := s.lookup(m, args[0], args[2], args[3], args[1])
	if errno != success {
		return errno
	}
	return s.touch(m, &descriptor{node: n}, args[4:])
}

// readDir fills the buffer to the brim, cutting the last entry short: less than that tells libc of the end.
func (s *System) readDir(m Memory, d *descriptor, args []uint64) Errno {
	if d.node == nil || d.node.Kind != memfs.Dir {
		return eNotDir
	}
	buffer, cookie, used := m.Slice(args[0], args[1]), args[2], 0
	put := func(next uint64, name string, n *memfs.Node) {
		var head [24]byte
		le.PutUint64(head[:], next)
		le.PutUint64(head[8:], n.Inode)
		le.PutUint32(head[16:], uint32(len(name)))
		head[20] = nodeType(n)
		used += copy(buffer[used:], head[:])
		used += copy(buffer[used:], name)
	}
	const dots = 2
	if cookie < 1 {
		put(1, ".", d.node)
	}
	if cookie < dots {
		put(dots, "..", s.FS.Parent(d.node))
	}
	for _, entry := range d.node.After(max(cookie, dots) - dots) {
		if used == len(buffer) {
			break
		}
		put(entry.Cursor+dots, entry.Name, entry.Node)
	}
	s.Host.Charge(used)
	m.put32(args[3], used)
	return success
}
