package warden

import (
	"encoding/binary"
	"math"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
)

// hugeAllocation is the size above which one request counts against the memory limit even if it is
// never used. Whether the kernel grants such a request depends on the machine, and a verdict must not.
const hugeAllocation = 1 << 30

// judgeCall decides on a call that the filter singled out. Unless it stops the program, the call goes ahead.
func (r *run) judgeCall(tid int) {
	info, err := inspect[syscallInfo](r.key, unix.PTRACE_GET_SYSCALL_INFO, tid)
	if err != nil {
		r.kill()
		return
	}
	switch info.note {
	case noteForeign:
		r.stop(sandbox.Forbidden, "system call of another architecture")
	case noteConnect:
		// Another thread could change the address after this look, and would then find no network.
		if address := peek(tid, info.args[1], 2); len(address) == 2 && isInternet(binary.NativeEndian.Uint16(address)) {
			r.stop(sandbox.Forbidden, "connect: programs have no network")
		}
	case noteSignal:
		if isWarden(int32(info.args[0])) {
			r.stop(sandbox.Forbidden, "kill: a program may signal only its own processes")
		}
	case noteMap:
		r.judgeAllocation(clampSize(info.args[1]))
	case noteRemap:
		r.judgeAllocation(clampSize(info.args[2]))
	case noteSharedMap:
		// Such memory can outlive its place in any process's figures, so all of it counts from now on.
		if r.shared += clampSize(info.args[1]); r.shared > r.request.Limits.Memory {
			r.stop(sandbox.MemoryLimit, "")
		}
	default:
		r.stop(sandbox.Forbidden, forbiddenCalls()[uint32(info.number)])
	}
}

// judgeAllocation stops a program whose one request is over the limit and would be refused, here or on
// a smaller machine. Left alone it would crash on a null pointer, which tells a student nothing.
func (r *run) judgeAllocation(bytes int64) {
	if bytes > r.request.Limits.Memory && (bytes > hugeAllocation || !kernelGrants(bytes)) {
		r.stop(sandbox.MemoryLimit, "")
	}
}

// kernelGrants asks for the memory as a program would. MAP_STACK takes the request past the filter.
func kernelGrants(bytes int64) bool {
	memory, err := unix.Mmap(-1, 0, int(bytes), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_STACK)
	return err == nil && unix.Munmap(memory) == nil
}

func clampSize(bytes uint64) int64 { return int64(min(bytes, math.MaxInt64/4)) }

func isInternet(family uint16) bool { return family == unix.AF_INET || family == unix.AF_INET6 }

// isWarden reports whether id names one of the warden's threads.
func isWarden(id int32) bool {
	return unix.Access(procPath(1, "task/")+strconv.Itoa(int(id)), unix.F_OK) == nil
}
