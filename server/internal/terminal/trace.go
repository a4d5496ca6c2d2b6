package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/tryout-judge/tryout/problems/judge/recording"
	"github.com/tryout-judge/tryout/problems/verdict"
)

const (
	valueColumns = 100
	maxIndent    = 20
	// maxVariables is above what the tracer gives, and bounds the work that a forged trace can cause.
	maxVariables = 400
)

// Trace lists the lines that ran, each followed by what it changed and printed. Calls are indented.
func (s Style) Trace(trace verdict.Trace) string {
	l := listing{style: s}
	for _, step := range trace.Steps {
		l.step(step)
	}
	if trace.Truncated {
		l.WriteString(s.Notable(fmt.Sprintf("The trace ends after %d steps, before the program does.", len(trace.Steps))) + "\n")
	}
	return l.String()
}

type listing struct {
	strings.Builder
	style Style
	state recording.State
	shown map[variable]string
	depth int
}

type variable struct {
	scope int
	name  string
}

func (l *listing) step(step verdict.Step) {
	l.state.Advance(step)
	for _, printed := range step.Console {
		for line := range strings.Lines(printed.Text) {
			l.row("", l.style.Faint(oneLine(printed.Stream)+":")+" "+l.style.Good(oneLine(strings.TrimRight(line, "\r\n"))))
		}
	}
	var frames []verdict.HeapObject
	for _, id := range l.state.Stack {
		if scope := l.state.Object(id); scope.Kind == verdict.KindFrame {
			frames = append(frames, scope)
		}
	}
	depth := min(len(frames)+max(step.Omitted, 0), maxIndent)
	l.depth = min(l.depth, depth)
	changes := l.changes()
	if step.Event != verdict.EventCall {
		for _, change := range changes {
			l.row("", l.style.Notable(change))
		}
	}
	if step.File != "" {
		l.WriteString(l.style.Strong(oneLine(step.File)) + "\n")
	}

	l.depth = depth
	switch {
	case step.Event == verdict.EventLine:
		l.row(fmt.Sprint(step.Line), oneLine(strings.TrimSpace(l.state.Code())))
	case step.Event == verdict.EventException:
		l.row("", l.style.Bad("raises "+oneLine(step.Error)))
	case len(frames) > 0:
		l.callOrReturn(step.Event, frames[len(frames)-1])
	}
}

func (l *listing) callOrReturn(event verdict.Event, frame verdict.HeapObject) {
	var arguments []string
	for _, slot := range frame.Slots {
		if slot.Key == "return" {
			l.row("", l.style.Strong(fmt.Sprintf("%ss %s", event, l.value(slot))))
		} else if event == verdict.EventCall {
			arguments = append(arguments, slot.Key+"="+l.value(slot))
		}
	}
	if event == verdict.EventCall {
		l.row("", l.style.Strong(oneLine(fmt.Sprintf("%s(%s)", frame.Name, strings.Join(arguments, ", ")))))
	}
}

// changes describes the variables whose values look different from the last time. Names for one object share a line.
func (l *listing) changes() (lines []string) {
	now := map[variable]string{}
	var refs []int
	var names [][]string
	for _, scope := range l.state.Stack[:min(len(l.state.Stack), maxVariables)] {
		slots := l.state.Object(scope).Slots
		for _, slot := range slots[:min(len(slots), maxVariables-len(now))] {
			key, value := variable{scope, slot.Key}, l.value(slot)
			if now[key] = value; value == l.shown[key] || slot.Key == "return" || strings.HasPrefix(value, "function ") {
				continue
			}
			if i := slices.Index(refs, slot.Ref); slot.Ref == 0 || i < 0 {
				refs, names, lines = append(refs, slot.Ref), append(names, []string{slot.Key}), append(lines, value)
			} else if !slices.Contains(names[i], slot.Key) {
				names[i] = append(names[i], slot.Key)
			}
		}
	}
	l.shown = now
	for i := range lines {
		lines[i] = oneLine(strings.Join(append(names[i], lines[i]), " = "))
	}
	return lines
}

func (l *listing) value(slot verdict.Slot) string {
	return oneLine(l.state.Value(slot, valueColumns))
}

func (l *listing) row(number, text string) {
	if number == "" {
		text = "  " + text
	}
	fmt.Fprintf(l, "%s  %s%s\n", l.style.Faint(fmt.Sprintf("%4s", number)), l.style.Faint(strings.Repeat("│ ", l.depth)), text)
}

func oneLine(text string) string {
	text = strings.ToValidUTF8(text[:min(len(text), 8*shownColumns)], "")
	return ansi.Truncate(strings.ReplaceAll(Plain(text), "\n", `\n`), shownColumns, "…")
}
