package sandbox

import "time"

// A Result holds the facts of one run.
type Result struct {
	Stop     Stop
	ExitCode int    // 128 plus the signal for a crash
	Detail   string // the cause in words, for Crashed, StackOverflow and Forbidden

	CPU    time.Duration
	Wall   time.Duration
	Memory int64  // peak, in bytes
	Work   uint64 // metered count that does not depend on the machine's load; zero from native runners

	// Lacks names the first thing that a WebAssembly guest was asked for and does not have,
	// such as "threads" or "module numpy". The program may have gone on without it.
	Lacks string

	// Files are those that Spec.Collect chose, sorted by name.
	Files []File
}

// Stop says why a program ended.
type Stop string

// A program that passed a limit is reported with that limit, whatever it did next: one that exits
// with an error because an allocation was refused has MemoryLimit, and not Exited.
const (
	Exited        Stop = "exited"
	Crashed       Stop = "crashed"
	StackOverflow Stop = "stack overflow"
	CPULimit      Stop = "CPU limit"
	WallLimit     Stop = "wall-clock limit"
	MemoryLimit   Stop = "memory limit"
	OutputLimit   Stop = "output limit"
	DiskLimit     Stop = "disk limit"
	ProcessLimit  Stop = "process limit"
	Forbidden     Stop = "forbidden operation"
	Lacking       Stop = "missing feature" // only with Spec.StopOnLack
	Cancelled     Stop = "cancelled"
)

// Succeeded reports whether the program ended by itself with exit code 0.
func (r Result) Succeeded() bool {
	return r.Stop == Exited && r.ExitCode == 0
}
