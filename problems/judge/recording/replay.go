package recording

import (
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// These are above what the tracer gives, and bound the work that a forged trace can cause.
const (
	maxSlots = 200
	maxText  = 2500
)

// A State is a traced program at one step. The zero State is the one before the first.
type State struct {
	verdict.Step
	objects map[int]*verdict.HeapObject
	sources map[string][]string
}

// Advance moves to the next step, whose File and Stack it fills in. Edits that make no sense are left out.
func (s *State) Advance(step verdict.Step) {
	if s.objects == nil {
		s.objects, s.sources = map[int]*verdict.HeapObject{}, map[string][]string{}
	}
	if step.Source != "" {
		s.sources[step.File] = strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(step.Source), "\n")
	}
	if step.File == "" {
		step.File = s.File
	}
	if step.Stack == nil {
		step.Stack = s.Stack
	}
	s.Step = step
	for _, object := range step.Objects {
		object.Slots = slices.Clone(object.Slots[:min(len(object.Slots), maxSlots)])
		s.objects[object.ID] = &object
	}
	for _, edit := range step.Edits {
		if o := s.objects[edit.ID]; o != nil && edit.At >= 0 && edit.Drop >= 0 && edit.Drop <= len(o.Slots)-edit.At {
			o.Slots, o.More = slices.Replace(o.Slots, edit.At, edit.At+edit.Drop, edit.Put...), edit.More
			o.Slots = o.Slots[:min(len(o.Slots), maxSlots)]
		}
	}
}

// Code is the text of the step's line.
func (s *State) Code() string {
	if lines := s.sources[s.File]; s.Line >= 1 && s.Line <= len(lines) {
		return lines[s.Line-1]
	}
	return ""
}

// Object returns an empty one for an ID that the trace never gave.
func (s *State) Object(id int) verdict.HeapObject {
	if object := s.objects[id]; object != nil {
		return *object
	}
	return verdict.HeapObject{}
}

// Value writes a slot's value much as Python would, and stops going into objects once it has about limit bytes.
func (s *State) Value(slot verdict.Slot, limit int) string {
	w := valueWriter{state: s, limit: limit}
	w.value(slot.Text, slot.Ref)
	return w.String()
}

type valueWriter struct {
	strings.Builder
	state *State
	limit int
	open  []int
}

func clip(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), maxText)], "")
}

func (w *valueWriter) value(text string, ref int) {
	if ref == 0 {
		w.WriteString(clip(text))
		return
	}
	object := w.state.Object(ref)
	object.Name = clip(object.Name)
	opening, closing := brackets(object)
	w.WriteString(opening)
	defer w.WriteString(closing)
	if slices.Contains(w.open, ref) {
		w.WriteString("...")
		return
	}
	w.open = append(w.open, ref)
	defer func() { w.open = w.open[:len(w.open)-1] }()
	for i, slot := range object.Slots {
		if i > 0 {
			w.WriteString(", ")
		}
		if w.Len() > w.limit {
			w.WriteString("…")
			return
		}
		switch object.Kind {
		case verdict.KindSequence, verdict.KindSet:
		case verdict.KindMapping:
			w.value(slot.Key, slot.KeyRef)
			w.WriteString(": ")
		default:
			w.WriteString(clip(slot.Key) + "=")
		}
		w.value(slot.Text, slot.Ref)
	}
	if object.More > 0 {
		w.WriteString(", …")
	}
}

func brackets(o verdict.HeapObject) (opening, closing string) {
	switch {
	case o.Name == "list":
		return "[", "]"
	case o.Name == "tuple" && len(o.Slots) == 1:
		return "(", ",)"
	case o.Name == "tuple":
		return "(", ")"
	case o.Name == "dict", o.Name == "set" && len(o.Slots) > 0:
		return "{", "}"
	case strings.Contains(o.Name, " "): // a class, a function or a generator
		return o.Name + " {", "}"
	}
	return o.Name + "(", ")"
}
