package harness

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
)

// Rounds is how many samples a loop takes, time allowing.
const Rounds = 5

// A Loop makes each test many timed calls within one Python process.
type Loop struct {
	Number int           // calls in a round
	Time   time.Duration // for all the rounds, which are cut short to fit it
}

// CanLoop reports whether a problem's tests can be looped for a program in that language.
func CanLoop(languageID string, p *problems.Problem) bool {
	unittest := func(test problems.Test) bool { return test.Style == problems.Unittest }
	return languageID == language.Python && p.Kind == problems.Batch && !slices.ContainsFunc(p.Tests, unittest)
}

// Repeat makes every later Call a loop.
func (h *Harness) Repeat(ctx context.Context, builder *language.Builder, loop Loop) error {
	h.loop = &loop
	return h.buildPython(ctx, builder)
}

func (h *Harness) loopCall(style problems.Style, test problems.Test) Call {
	seconds := strconv.FormatFloat(h.loop.Time.Seconds(), 'f', -1, 64)
	call := h.pythonCall("loop", test.Input, string(style), h.function, strconv.Itoa(Rounds), strconv.Itoa(h.loop.Number), seconds)
	call.Spec.Stdin, call.Spec.Collect = test.Input, []string{reportName}
	return call
}

// A LoopReport is what a loop has left in its work folder. Until the loop ends, it has only Begun.
type LoopReport struct {
	Begun     int       `json:"begun"`
	Timed     int       `json:"timed"`
	SamplesMS []float64 `json:"samples_ms"`
	HeapBytes int64     `json:"heap_bytes"`
}

// ReadLoop finds the report. The program can write to it too, and so mislead only itself: nonsense is dropped.
func ReadLoop(files []sandbox.File) LoopReport {
	for _, file := range files {
		var report LoopReport
		text, _ := file.Content.Head(1 << 10)
		absurd := func(ms float64) bool { return ms < 0 || ms > float64(time.Hour.Milliseconds()) }
		if json.Unmarshal(text, &report) == nil && !slices.ContainsFunc(report.SamplesMS, absurd) {
			return report
		}
	}
	return LoopReport{}
}
