// Package recording reads the trace and the drawing that a Python program left in its work folder.
// The program could have written anything there, so reading is bounded, and stops at the first line that is amiss.
package recording

import (
	"bytes"
	"encoding/json"
	"math"
	"regexp"
	"slices"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/pylib"
)

// These lie a little above the limits at which the modules of pylib stop by themselves.
const (
	maxSteps        = 20_001
	maxTraceBytes   = 6<<20 + 64
	maxMarks        = 50_001
	maxDrawingBytes = 4<<20 + 64
	// maxCommas bounds the elements of a file, each of which takes far more room once decoded than "{}," does.
	maxCommas = 1_000_000
	farthest  = 1e6
)

// Trace is never nil: a program that left no trace has one with no steps.
func Trace(files []sandbox.File) *verdict.Trace {
	steps, _ := lines(files, pylib.TraceFile, maxTraceBytes, maxSteps, func(step verdict.Step) bool {
		return slices.Contains([]verdict.Event{
			verdict.EventLine, verdict.EventCall, verdict.EventReturn, verdict.EventYield, verdict.EventException, verdict.EventEnd,
		}, step.Event)
	})
	return &verdict.Trace{Steps: steps, Truncated: len(steps) == 0 || steps[len(steps)-1].Event != verdict.EventEnd}
}

// Drawing is nil for a program that drew nothing.
func Drawing(files []sandbox.File) *verdict.Drawing {
	marks, whole := lines(files, pylib.DrawingFile, maxDrawingBytes, maxMarks, sound)
	if len(marks) == 0 {
		return nil
	}
	return &verdict.Drawing{Marks: marks, Truncated: !whole || marks[len(marks)-1].Kind == verdict.MarkCut}
}

var colour = regexp.MustCompile(`^(#[0-9a-f]{6})?$`)

func sound(m verdict.Mark) bool {
	far := func(number float64) bool { return math.Abs(number) > farthest }
	return colour.MatchString(m.Color) && colour.MatchString(m.Fill) && len(m.Points)%2 == 0 &&
		!slices.ContainsFunc(m.Points, far) && !slices.ContainsFunc([]float64{m.Heading, m.Turn, m.MS, m.Width, m.Size}, far) &&
		slices.Contains([]verdict.MarkKind{
			verdict.MarkScreen, verdict.MarkLook, verdict.MarkMove, verdict.MarkDot, verdict.MarkPolygon,
			verdict.MarkText, verdict.MarkErase, verdict.MarkPause, verdict.MarkCut,
		}, m.Kind)
}

// lines decodes a file of JSON lines as far as they are valid and within the limits, and says whether that was all.
func lines[T any](files []sandbox.File, name string, maxBytes int64, maxLines int, valid func(T) bool) (values []T, whole bool) {
	values = []T{}
	i := slices.IndexFunc(files, func(file sandbox.File) bool { return file.Name == name })
	if i < 0 {
		return values, true
	}
	text, err := files[i].Content.Head(maxBytes)
	commas := 0
	for line := range bytes.Lines(text) {
		var value T
		commas += bytes.Count(line, []byte(","))
		if len(values) == maxLines || commas > maxCommas || json.Unmarshal(line, &value) != nil || !valid(value) {
			return values, false
		}
		values = append(values, value)
	}
	return values, err == nil && files[i].Content.Size() <= maxBytes
}
