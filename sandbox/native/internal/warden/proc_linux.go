package warden

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

// maxProcBytes bounds what a program with very many mappings can make the warden read.
const maxProcBytes = 256 << 10

func procPath(tid int, name string) string {
	return "/proc/" + strconv.Itoa(tid) + "/" + name
}

// readProc returns nothing for a thread that has gone. It makes a third of os.ReadFile's system calls.
func readProc(tid int, name string) []byte {
	fd, err := unix.Open(procPath(tid, name), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer unix.Close(fd)
	var data []byte
	for len(data) < maxProcBytes {
		data = slices.Grow(data, 2048)
		n, _ := unix.Read(fd, data[len(data):cap(data)])
		if n <= 0 {
			break
		}
		data = data[:len(data)+n]
	}
	return data
}

// figures are lines such as "VmHWM:   1024 kB". The kernel escapes line ends in the names that programs choose.
type figures []byte

func readFigures(tid int, name string) figures { return readProc(tid, name) }

func (f figures) word(name string) []byte {
	_, rest, _ := bytes.Cut(f, []byte("\n"+name+":"))
	return field(rest, 0)
}

func (f figures) number(name string) int64 { return number(f.word(name)) }

// bytes adds up figures that are in kilobytes.
func (f figures) bytes(names ...string) (sum int64) {
	for _, name := range names {
		sum += f.number(name) << 10
	}
	return sum
}

func field(text []byte, index int) []byte {
	for word := range bytes.FieldsSeq(text) {
		if index--; index < 0 {
			return word
		}
	}
	return nil
}

func number(word []byte) int64 {
	n, _ := strconv.ParseInt(string(word), 10, 64)
	return n
}

// staticBytes is the size of the variables of a program that has just been loaded.
func staticBytes(pid int) int64 {
	return number(field(readProc(pid, "statm"), 5)) * int64(os.Getpagesize())
}

// peek reads a traced thread's memory, or as much of it as is there.
func peek(tid int, address, size uint64) []byte {
	if size == 0 || address > math.MaxInt64 {
		return nil
	}
	fd, err := unix.Open(procPath(tid, "mem"), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer unix.Close(fd)
	data := make([]byte, size)
	n, _ := unix.Pread(fd, data, int64(address))
	return data[:max(n, 0)]
}
