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

// A Loop makes each test many timed calls within one Python process.
type Loop struct {
	// Number is how many calls to time. Zero traces the heap of one instead.
	Number int
	// Time cuts the loop short, between two calls.
	Time time.Duration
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
	call := h.pythonCall("loop", test.Input, string(style), h.function, strconv.Itoa(h.loop.Number), seconds)
	call.Spec.Stdin, call.Spec.Collect = test.Input, []string{reportName}
	return call
}

// A LoopReport is what a loop has left in its work folder. Until the loop ends, it has only Begun.
type LoopReport struct {
	Begun     int     `json:"begun"`
	Timed     int     `json:"timed"`
	MS        float64 `json:"ms"`
	HeapBytes int64   `json:"heap_bytes"`
}

func (r LoopReport) sound() bool {
	return r.Begun >= 0 && r.Timed >= 0 && r.HeapBytes >= 0 && r.MS >= 0 && r.MS < float64(time.Hour.Milliseconds())
}

// ReadLoop finds the report. The program can write to it too, and so mislead only itself: nonsense is dropped.
func ReadLoop(files []sandbox.File) LoopReport {
	for _, file := range files {
		var report LoopReport
		text, _ := file.Content.Head(1 << 10)
		if json.Unmarshal(text, &report) == nil && report.sound() {
			return report
		}
	}
	return LoopReport{}
}
