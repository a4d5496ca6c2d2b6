package warden

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"runtime"

	"golang.org/x/sys/unix"
)

// Offsets in glibc's FILE and libstdc++'s filebuf. Compiled programs depend on them, so they never move.
const (
	pendingStart   = 32 // in both
	pendingEnd     = 40
	bufferEnd      = 48
	fileDescriptor = 112
	fileMagic      = 0xfbad // the upper half of a FILE's flags, which come first
	objectBytes    = 120
)

// filebufFile is where a filebuf points to its FILE: after a mutex, whose size differs.
func filebufFile() int {
	if runtime.GOARCH == "arm64" {
		return 112
	}
	return 104
}

const (
	maxSegmentBytes = 64 << 10
	maxSegments     = 32
	maxUnflushed    = 64 << 10
)

// unflushed returns what a dying process has printed with stdio or std::cout and not yet written.
// It looks for the two in the variables of the program and its libraries, and runs none of their code.
func unflushed(pid int) []byte {
	// Killed in the middle of a write, a buffer holds what may already have been delivered.
	call := readProc(pid, "syscall")
	if number := number(field(call, 0)); (number == unix.SYS_WRITE || number == unix.SYS_WRITEV) && string(field(call, 1)) == "0x1" {
		return nil
	}
	order, segments := binary.NativeEndian, variables(pid)
	for address, object := range objects(segments) {
		if order.Uint32(object)>>16 != fileMagic || order.Uint32(object[fileDescriptor:]) != 1 {
			continue
		}
		text := pending(pid, object)
		// After sync_with_stdio(false), cout has a buffer of its own on top of stdout.
		for _, other := range objects(segments) {
			if order.Uint64(other[filebufFile():]) == address && isFilebuf(other) {
				return append(text, pending(pid, other)...)
			}
		}
		return text
	}
	return nil
}

// isFilebuf tells an output filebuf, whose empty input area lies at its buffer's start, from other pointers to stdout.
func isFilebuf(object []byte) bool {
	word := func(offset int) uint64 { return binary.NativeEndian.Uint64(object[offset:]) }
	start, end := word(pendingStart), word(bufferEnd)
	return start != 0 && word(8) == start && word(24) == start && start < end && word(pendingEnd) <= end
}

func pending(pid int, object []byte) []byte {
	start, end := binary.NativeEndian.Uint64(object[pendingStart:]), binary.NativeEndian.Uint64(object[pendingEnd:])
	if end < start {
		return nil
	}
	return peek(pid, start, min(end-start, maxUnflushed))
}

type segment struct {
	address uint64
	data    []byte
}

// variables reads the start of each file's writable mapping, and with it the zeroed variables that follow.
func variables(pid int) []segment {
	var segments []segment
	for line := range bytes.Lines(readProc(pid, "maps")) {
		var start uint64
		if !bytes.Contains(line, []byte(" rw-p ")) || !bytes.ContainsRune(line, '/') || len(segments) == maxSegments {
			continue
		}
		if _, err := fmt.Sscanf(string(line), "%x-", &start); err == nil {
			segments = append(segments, segment{start, peek(pid, start, maxSegmentBytes)})
		}
	}
	return segments
}

// objects yields every place where one could lie.
func objects(segments []segment) iter.Seq2[uint64, []byte] {
	return func(yield func(uint64, []byte) bool) {
		for _, s := range segments {
			for at := 0; at+objectBytes <= len(s.data); at += 8 {
				if !yield(s.address+uint64(at), s.data[at:]) {
					return
				}
			}
		}
	}
}
