package recording

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/pylib"
)

func FuzzAnyDrawingIsOnlyShapes(f *testing.F) {
	f.Add(`{"kind":"screen","fill":"#000000","points":[640,480]}
{"kind":"look","turtle":1,"points":[0,0,-9,5,-9,-5],"color":"#000000"}
{"kind":"move","turtle":1,"points":[0,0,50,-20],"color":"#ff0000","width":2,"heading":30}
{"kind":"polygon","points":[0,0,5,5,9,0],"fill":"#00ff00","under":1}
{"kind":"text","points":[1,2],"text":"</text><script>&\u0000","align":"center","font":["bold"],"size":8,"width":30}
{"kind":"dot","points":[3,4],"width":5}
{"kind":"erase","erased":[2]}
`)
	f.Fuzz(func(t *testing.T, text string) {
		drawing := Drawing([]sandbox.File{{Name: pylib.DrawingFile, Content: sandbox.Text(text)}})
		if drawing == nil {
			return
		}
		svg := SVG(*drawing)
		for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				return
			}
			element, opens := token.(xml.StartElement)
			if err != nil || opens && !slices.Contains([]string{"svg", "rect", "polyline", "polygon", "circle", "text"}, element.Name.Local) {
				t.Fatalf("%v, %v in\n%s", token, err, svg)
			}
		}
	})
}

func FuzzAnyTraceReplaysWithinBounds(f *testing.F) {
	f.Add(`{"event":"line","line":1,"file":"main.py","source":"a = [1]\r\nb","stack":[1],"objects":[{"id":1,"kind":"globals","name":"main.py"}]}
{"event":"call","objects":[{"id":2,"kind":"mapping","name":"dict","slots":[{"key_ref":2,"ref":1}]}],"edits":[{"id":1,"at":0,"put":[{"key":"a","ref":2}]}]}
{"event":"end","line":2,"edits":[{"id":2,"at":0,"drop":1,"more":3}],"console":[{"stream":"stdout","text":"1"}]}
`)
	f.Add(`{"event":"line","objects":[{"id":1,"kind":"set","name":"x` + strings.Repeat("я", maxText/2) + `","slots":[{"text":"x` + strings.Repeat("я", maxText/2) + `"}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		const limit = 80
		trace := Trace([]sandbox.File{{Name: pylib.TraceFile, Content: sandbox.Text(text)}})
		before, err := json.Marshal(trace)
		if err != nil {
			t.Fatal(err)
		}
		var state State
		for _, step := range trace.Steps {
			state.Advance(step)
			if strings.Contains(state.Code(), "\n") {
				t.Errorf("the line is %q", state.Code())
			}
			for id := range state.objects {
				if value := state.Value(verdict.Slot{Ref: id}, limit); len(value) > 4*maxText+20*limit || !utf8.ValidString(value) {
					t.Errorf("object %d is %d bytes: %.100q", id, len(value), value)
				}
			}
		}
		if after, _ := json.Marshal(trace); string(after) != string(before) {
			t.Error("replaying has changed the trace")
		}
	})
}
