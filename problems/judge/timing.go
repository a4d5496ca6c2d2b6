package judge

import (
	"fmt"
	"time"

	"github.com/tryout-judge/tryout/problems/judge/harness"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// Timing makes a job a measurement: its tests run one at a time, no output is checked,
// and each Case that ends well has a Timing.
type Timing struct {
	// Loop is nil to time whole runs. It needs harness.CanLoop.
	Loop *harness.Loop
}

func (j Job) loop() *harness.Loop {
	if j.Timing == nil {
		return nil
	}
	return j.Timing.Loop
}

// measure adds a run's exact figures to its case, or says how far a loop had come when it failed.
func (r *run) measure(loop *harness.Loop, c *verdict.Case) {
	if loop == nil {
		if c.Status.Passed() {
			c.Timing = &verdict.Timing{MS: float64(r.CPU) / float64(time.Millisecond), Runs: 1, Work: int64(r.Work)}
		}
		return
	}
	report := harness.ReadLoop(r.Files)
	where := fmt.Sprintf("call %d of a loop of %d iterations in one process", max(report.Begun, 1), loop.Number)
	switch {
	case c.Status == verdict.TimeLimitExceeded:
		c.Message = fmt.Sprintf("The program hung in %s.", where)
	case !c.Status.Passed():
		c.Message += fmt.Sprintf(" That was in %s.", where)
	case report.Timed < 1:
		c.Status, c.Message = verdict.RuntimeError, fmt.Sprintf("The program ended the whole process in %s.", where)
	default:
		c.Timing = &verdict.Timing{MS: report.MS, Runs: report.Timed, HeapBytes: report.HeapBytes}
	}
}
