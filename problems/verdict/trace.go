package verdict

// A Trace is a Python run, step by step. A step holds only what has changed, so the state at any step
// is that of all the steps up to it. The program's own process wrote it: show every text as text.
type Trace struct {
	Steps []Step `json:"steps"`
	// Truncated says that the program went on after the last step.
	Truncated bool `json:"truncated"`
}

// Event says what a program is doing at a Step.
type Event string

// At EventLine the line is about to run. EventEnd is the last step of a whole trace.
const (
	EventLine      Event = "line"
	EventCall      Event = "call"
	EventReturn    Event = "return"
	EventYield     Event = "yield"
	EventException Event = "exception"
	EventEnd       Event = "end"
)

// A Step is one moment of a Trace.
type Step struct {
	Event Event `json:"event"`
	Line  int   `json:"line,omitempty"`
	// Func is absent at the top level of a file.
	Func string `json:"func,omitempty"`
	// File is given when it differs from the step before, and its Source the first time.
	File   string `json:"file,omitempty"`
	Source string `json:"source,omitempty"`
	// Error is the exception that was raised, or that ended the program.
	Error string `json:"error,omitempty"`

	// Stack is given when it changes: the objects that hold variables, outermost first.
	Stack []int `json:"stack,omitempty"`
	// Omitted counts the outer calls that a deep Stack leaves out.
	Omitted int `json:"omitted,omitempty"`
	// Objects are new, or replace those with their IDs. Edits follow them, in order.
	Objects []HeapObject `json:"objects,omitempty"`
	Edits   []Splice     `json:"edits,omitempty"`

	// Console is what was printed and read since the step before.
	Console []Printed `json:"console,omitempty"`
	// Drawn is given when it changes: how many marks of the Drawing there are by now.
	Drawn int `json:"drawn,omitempty"`
}

// ObjectKind says how the slots of a HeapObject are to be read.
type ObjectKind string

// The slots of a sequence are numbered, those of a set are not, and all others have keys.
const (
	KindGlobals  ObjectKind = "globals"
	KindFrame    ObjectKind = "frame"
	KindSequence ObjectKind = "sequence"
	KindSet      ObjectKind = "set"
	KindMapping  ObjectKind = "mapping"
	KindObject   ObjectKind = "object"
)

// A HeapObject is a file's or a call's variables, or a value that variables can share.
type HeapObject struct {
	ID   int        `json:"id"`
	Kind ObjectKind `json:"kind"`
	// Name is the value's type, the function of a frame, or the file of globals.
	Name  string `json:"name"`
	Slots []Slot `json:"slots,omitempty"`
	// More counts the elements that Slots leaves out.
	More int `json:"more,omitempty"`
}

// A Slot is a variable, an element or an attribute. What a call gives back has the key "return".
type Slot struct {
	// Key is a name, or a mapping's key as Python writes it. KeyRef replaces it for a key that is a HeapObject.
	Key    string `json:"key,omitempty"`
	KeyRef int    `json:"key_ref,omitempty"`
	// Text is the value as Python writes it. Ref replaces it for a HeapObject.
	Text string `json:"text,omitempty"`
	Ref  int    `json:"ref,omitempty"`
}

// A Splice replaces Drop slots of a HeapObject, from At on, with those of Put, and sets its More.
type Splice struct {
	ID   int    `json:"id"`
	At   int    `json:"at"`
	Drop int    `json:"drop,omitempty"`
	Put  []Slot `json:"put,omitempty"`
	More int    `json:"more,omitempty"`
}

// Printed is a piece of what a console shows.
type Printed struct {
	// Stream is "stdout", "stderr", or "stdin" for a line that input() read.
	Stream string `json:"stream"`
	Text   string `json:"text"`
}

// Size is about how many bytes of memory the trace takes. It may be nil.
func (t *Trace) Size() (size int) {
	if t == nil {
		return 0
	}
	const part = 64
	slots := func(slots []Slot) {
		for _, slot := range slots {
			size += part + len(slot.Key) + len(slot.Text)
		}
	}
	for _, step := range t.Steps {
		size += 3*part + len(step.Func) + len(step.File) + len(step.Source) + len(step.Error) + 8*len(step.Stack)
		for _, object := range step.Objects {
			size += part + len(object.Kind) + len(object.Name)
			slots(object.Slots)
		}
		for _, edit := range step.Edits {
			size += part
			slots(edit.Put)
		}
		for _, printed := range step.Console {
			size += part + len(printed.Stream) + len(printed.Text)
		}
	}
	return size
}
