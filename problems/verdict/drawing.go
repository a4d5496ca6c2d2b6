package verdict

// A Drawing is what Python's turtles did, in order. The program's own process wrote it: it is data, never markup.
type Drawing struct {
	Marks []Mark `json:"marks"`
	// Truncated says that the program drew more than is kept.
	Truncated bool `json:"truncated"`
}

// MarkKind says what a Mark does.
type MarkKind string

// A screen sets the background (Fill) and the window's size (Points). A look gives a turtle its outline, with
// the nose along x, or hides it. A move takes a turtle through Points, and leaves a line if it has a Color.
// A pause only takes time. A cut ends a Drawing that is truncated.
const (
	MarkScreen  MarkKind = "screen"
	MarkLook    MarkKind = "look"
	MarkMove    MarkKind = "move"
	MarkDot     MarkKind = "dot"
	MarkPolygon MarkKind = "polygon"
	MarkText    MarkKind = "text"
	MarkErase   MarkKind = "erase"
	MarkPause   MarkKind = "pause"
	MarkCut     MarkKind = "cut"
)

// A Mark is one act of drawing. Its lengths and angles are SVG's: y grows downwards, and degrees run clockwise.
type Mark struct {
	Kind   MarkKind `json:"kind"`
	Turtle int      `json:"turtle,omitempty"`
	// Points are x and y in turn, from the middle of the window.
	Points []float64 `json:"points,omitempty"`
	// Heading is the turtle's after a move, during which it turns by Turn.
	Heading float64 `json:"heading,omitempty"`
	Turn    float64 `json:"turn,omitempty"`
	// MS is how long the mark takes in an animation.
	MS float64 `json:"ms,omitempty"`

	// Color and Fill are "#rrggbb", or absent for none.
	Color string `json:"color,omitempty"`
	Fill  string `json:"fill,omitempty"`
	// Width is that of a line, a dot or a text, and Size the height of a text's letters.
	Width float64 `json:"width,omitempty"`
	Size  float64 `json:"size,omitempty"`
	Text  string  `json:"text,omitempty"`
	// Align is "left", "center" or "right": which part of a text's baseline is at its point.
	Align string `json:"align,omitempty"`
	// Font holds any of "serif", "monospace", "bold" and "italic".
	Font []string `json:"font,omitempty"`

	// Under puts a polygon beneath that many of the marks before it: a fill lies under its outline.
	Under int `json:"under,omitempty"`
	// Erased are the places, from 0, of the marks that an erase removes.
	Erased []int `json:"erased,omitempty"`
}

// Size is about how many bytes of memory the drawing takes. It may be nil.
func (d *Drawing) Size() (size int) {
	if d == nil {
		return 0
	}
	for _, m := range d.Marks {
		size += 200 + 8*(len(m.Points)+len(m.Erased)) + len(m.Text) + len(m.Align)
		for _, style := range m.Font {
			size += 16 + len(style)
		}
	}
	return size
}
