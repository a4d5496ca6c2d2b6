package warden

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strconv"

	"golang.org/x/sys/unix"
)

// The parts of glibc's FILE that its macros expose, and that therefore never move.
const (
	fileMagic       = 0xfbad // the upper half of the flags, which come first
	fileWriteBase   = 32
	fileWritePtr    = 40
	fileDescriptor  = 112
	maxSegmentBytes = 256 << 10
	maxSegments     = 32
	maxUnflushed    = 64 << 10
)

// unflushed returns what a dying process has printed through glibc and not yet written.
// It looks for stdout in the data of the program and its libraries, and runs none of their code.
func unflushed(pid int) []byte {
	// Killed in the middle of a write, the buffer holds what may already have been delivered.
	if bytes.HasPrefix(readProc(pid, "syscall"), []byte(strconv.Itoa(unix.SYS_WRITE)+" 0x1 ")) {
		return nil
	}
	segments := 0
	for line := range bytes.Lines(readProc(pid, "maps")) {
		var start, end uint64
		if !bytes.Contains(line, []byte(" rw-p ")) || !bytes.ContainsRune(line, '/') {
			continue
		}
		if _, err := fmt.Sscanf(string(line), "%x-%x", &start, &end); err != nil || end-start > maxSegmentBytes {
			continue
		}
		if base, size, found := findStdout(peek(pid, start, end-start)); found {
			return peek(pid, base, min(size, maxUnflushed))
		}
		if segments++; segments == maxSegments {
			break
		}
	}
	return nil
}

func findStdout(data []byte) (base, size uint64, found bool) {
	order := binary.NativeEndian
	for ; len(data) >= fileDescriptor+8; data = data[8:] {
		if order.Uint32(data)>>16 == fileMagic && order.Uint32(data[fileDescriptor:]) == 1 {
			base, end := order.Uint64(data[fileWriteBase:]), order.Uint64(data[fileWritePtr:])
			return base, end - base, end >= base
		}
	}
	return 0, 0, false
}
