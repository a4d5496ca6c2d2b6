package judge

import (
	"cmp"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/sandbox"
)

// Settings are the operator's limits. Sizes are in bytes, and every field is positive.
type Settings struct {
	// Threads is how many tests run at once.
	Threads int

	SourceSize  int64 // of one file
	SourceFiles int

	Run       problems.Limits // of a free run
	InputWait time.Duration   // how long a free run may wait for typed input
	Test      problems.Limits // where the problem sets none
	// Floor and Ceiling bound the time and memory that a caller may ask for.
	Floor, Ceiling problems.Limits

	Disk        int64
	Processes   int
	CheckerTime time.Duration
}

// limits takes each limit from the first of wishes that sets it.
func (s Settings) limits(wishes ...problems.Limits) sandbox.Limits {
	limits := sandbox.Limits{Disk: s.Disk, Processes: s.Processes}
	for _, wish := range wishes {
		limits.CPU = cmp.Or(limits.CPU, wish.Time)
		limits.Memory = cmp.Or(limits.Memory, wish.Memory)
		limits.Output = cmp.Or(limits.Output, wish.Output)
	}
	limits.Wall = backstop(limits.CPU)
	return limits
}

// testLimits are the test's own, or else those of the first of wishes that sets them, or else the usual ones.
func (s Settings) testLimits(test problems.Test, wishes ...problems.Limits) sandbox.Limits {
	limits := s.limits(slices.Concat([]problems.Limits{test.Limits}, wishes, []problems.Limits{s.Test})...)
	limits.Output = max(limits.Output, 2*test.Expected.Size())
	return limits
}

// backstop is the wall-clock time after which a program that has not used up its CPU time must be asleep.
func backstop(cpu time.Duration) time.Duration {
	return 2*cpu + time.Second
}
