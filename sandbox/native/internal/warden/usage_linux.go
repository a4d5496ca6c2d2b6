package warden

import (
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// readCPU notes the time that all threads of the process, past and present, have spent on a core.
func (p *process) readCPU() {
	// This is how clock_getcpuclockid names a process's scheduler clock.
	var now unix.Timespec
	if unix.ClockGettime(int32(^p.pid<<3|2), &now) == nil {
		p.cpu = time.Duration(now.Nano())
	}
}

func (r *run) measureCPU() time.Duration {
	total := r.endedCPU
	for _, p := range r.processes {
		if p.threads > 0 {
			p.readCPU()
		}
		total += p.cpu
	}
	return total
}

// measureMemory raises the run's peak to the most that any process has held, or that all hold now.
// Pages of the toolchain's files are left out: they are shared, and depend on the host's cache.
func (r *run) measureMemory() {
	var holders []int
	var total int64
	seen := make(map[*process]bool, len(r.processes))
	// A process whose first thread has exited shows its memory only through the others.
	for tid, t := range r.threads {
		if seen[t.process] {
			continue
		}
		seen[t.process], holders = true, append(holders, tid)
		status := readFigures(tid, "status")
		total += status.bytes("RssAnon", "RssShmem", "VmSwap", "VmPTE")
		r.report.Memory = max(r.report.Memory, status.bytes("VmHWM")-status.bytes("RssFile"),
			status.bytes("RssAnon", "VmSwap", "VmPTE")+r.buffers+max(status.bytes("RssShmem"), r.shared))
	}
	// The total counts twice what a child shares with its parent. The true figure is slow to get,
	// so it is taken when it could matter, and twice: a child that lets go meanwhile inflates one reading.
	if total += r.shared + r.buffers; len(holders) > 1 && (total > r.report.Memory/8*9 || total > r.request.Limits.Memory) {
		if first := r.treeMemory(holders); first > r.report.Memory {
			r.report.Memory = max(r.report.Memory, min(first, r.treeMemory(holders)))
		}
	}
}

// measureSockets charges for the buffers of more sockets than any ordinary program has.
// No process's figures show them, and a closed socket keeps its unread data.
func (r *run) measureSockets() {
	const freeSockets, bufferBytes = 128, 256 << 10
	var line [32]byte // "sockets: used N"
	n, _ := unix.Pread(r.socketCount, line[:], 0)
	r.buffers = max(0, number(field(line[:max(n, 0)], 2))-freeSockets) * bufferBytes
}

// treeMemory counts every page once.
func (r *run) treeMemory(holders []int) int64 {
	var private, shared int64
	for i, tid := range holders {
		if slices.ContainsFunc(holders[:i], func(other int) bool { return r.sameMemory(tid, other) }) {
			continue
		}
		rollup := readFigures(tid, "smaps_rollup")
		private += rollup.bytes("Pss_Anon", "SwapPss") + readFigures(tid, "status").bytes("VmPTE")
		shared += rollup.bytes("Pss_Shmem")
	}
	return private + r.buffers + max(shared, r.shared)
}

// sameMemory reports whether two processes have one address space, as they do between vfork and exec.
func (r *run) sameMemory(a, b int) bool {
	const compareMemory = 1
	order, _, errno := unix.Syscall6(unix.SYS_KCMP, uintptr(a), uintptr(b), compareMemory, 0, 0, uintptr(r.key))
	return errno == 0 && order == 0
}
