package judge0

import (
	"math"
	"time"
)

// Judge0's defaults, which hold wherever the operator's limits allow them.
const (
	usualCPU      = 5 * time.Second
	usualWall     = 10 * time.Second
	usualOutputKB = 1024
	leastWall     = time.Second
)

// limits are in Judge0's units: seconds and KiB.
type limits struct {
	CPU, Wall          float64
	MemoryKB, OutputKB int64
	Processes          int
}

func (s *Service) usualLimits() limits {
	own, most := s.options.Limits, s.mostLimits()
	return limits{
		CPU: min(usualCPU, own.Run.Time, own.Ceiling.Time).Seconds(), Wall: min(usualWall.Seconds(), most.Wall),
		MemoryKB: min(own.Run.Memory>>10, most.MemoryKB), OutputKB: min(usualOutputKB, most.OutputKB), Processes: own.Processes,
	}
}

func (s *Service) mostLimits() limits {
	own := s.options.Limits
	return limits{
		CPU: own.Ceiling.Time.Seconds(), Wall: own.MaxWall().Seconds(),
		MemoryKB: own.Ceiling.Memory >> 10, OutputKB: own.Run.Output >> 10, Processes: own.Processes,
	}
}

// readLimits raises a limit that is below the floor, which costs no program its verdict.
// Lowering one that is above the ceiling could, so that is refused.
func (s *Service) readLimits(f form) limits {
	usual, most, floor := s.usualLimits(), s.mostLimits(), s.options.Limits.Floor
	kilobytes := func(field string, usual, most int64) int64 {
		return int64(math.Ceil(f.number(field, float64(usual), float64(most))))
	}
	l := usual
	l.CPU = max(floor.Time.Seconds(), f.number("cpu_time_limit", usual.CPU, most.CPU))
	l.Wall = max(leastWall.Seconds(), f.number("wall_time_limit", min(max(usual.Wall, 2*l.CPU), most.Wall), most.Wall))
	l.MemoryKB = max(floor.Memory>>10, kilobytes("memory_limit", usual.MemoryKB, most.MemoryKB))
	l.OutputKB = kilobytes("max_file_size", usual.OutputKB, most.OutputKB)

	// Applications send these as a matter of course. The server's own rules stand in for them.
	for _, field := range []string{"cpu_extra_time", "stack_limit", "max_processes_and_or_threads", "number_of_runs"} {
		f.number(field, 0, math.MaxInt32)
	}
	for _, field := range []string{"enable_per_process_and_thread_time_limit", "enable_per_process_and_thread_memory_limit"} {
		if f.boolean(field) {
			f.fault(field, "this option cannot be enabled")
		}
	}
	if f.boolean("enable_network") {
		f.fault("enable_network", "enabling network is not allowed")
	}
	return l
}

func duration(seconds float64) time.Duration {
	return time.Duration(math.Round(seconds * float64(time.Second)))
}
