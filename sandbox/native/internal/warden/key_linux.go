package warden

import (
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A key lets the warden make the few calls that its own filter refuses to programs.
//
// Compiling a filter costs as much as a whole run, so programs inherit one from the warden's thread.
// That thread passes the key as the sixth argument, which none of these calls reads. A program that
// guesses wrong is stopped, and one that guessed right would still lack the capabilities.
type key uintptr

func newKey() key {
	var random [8]byte
	_, _ = rand.Read(random[:])
	return key(binary.NativeEndian.Uint64(random[:]))
}

//go:uintptrescapes
func (k key) call(number, a, b, c, d, e uintptr) error {
	if _, _, errno := unix.Syscall6(number, a, b, c, d, e, uintptr(k)); errno != 0 {
		return errno
	}
	return nil
}

func (k key) mount(source, target string, flags uintptr, options string) error {
	err := k.call(unix.SYS_MOUNT, uintptr(cString(source)), uintptr(cString(target)), uintptr(cString("tmpfs")), flags, uintptr(cString(options)))
	if err != nil {
		return fmt.Errorf("mounting %s: %w", target, err)
	}
	return nil
}

func (k key) unmount(target string) error {
	if err := k.call(unix.SYS_UMOUNT2, uintptr(cString(target)), unix.MNT_DETACH|unix.UMOUNT_NOFOLLOW, 0, 0, 0); err != nil {
		return fmt.Errorf("unmounting %s: %w", target, err)
	}
	return nil
}

// killAll signals every process of the box but the warden. None can fork its way out of it.
func (k key) killAll() {
	_ = k.call(unix.SYS_KILL, ^uintptr(0), uintptr(unix.SIGKILL), 0, 0, 0)
}

// resume lets a stopped thread go on. It fails only if the thread has been killed meanwhile.
func (k key) resume(tid int, signal unix.Signal) {
	_ = k.call(unix.SYS_PTRACE, unix.PTRACE_CONT, uintptr(tid), 0, uintptr(signal), 0)
}

// inspect makes a ptrace request that fills in a T.
func inspect[T any](k key, request uintptr, tid int) (T, error) {
	var value T
	err := k.call(unix.SYS_PTRACE, request, uintptr(tid), unsafe.Sizeof(value), uintptr(unsafe.Pointer(&value)), 0)
	return value, err
}

// syscallInfo is the kernel's struct ptrace_syscall_info. All from number on is for a stop by the filter.
type syscallInfo struct {
	_            [2]uint64
	stackPointer uint64
	number       uint64
	args         [6]uint64
	note         uint32
}

// signalInfo is the kernel's siginfo_t for a fault.
type signalInfo struct {
	_, _, code int32
	address    uint64
	_          [13]uint64
}

func cString(s string) unsafe.Pointer {
	return unsafe.Pointer(unsafe.StringData(s + "\x00"))
}
