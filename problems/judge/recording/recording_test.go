package recording

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/pylib"
)

func left(name string, lines ...string) []sandbox.File {
	return []sandbox.File{{Name: name, Content: sandbox.Text(strings.Join(lines, "\n") + "\n")}}
}

func TestReadingStopsAtWhatIsAmiss(t *testing.T) {
	const dot = `{"kind":"dot","points":[1,2],"color":"#000000"}`
	for _, line := range []string{
		`{"kind":"dot","color":"url(x)"}`, `{"kind":"dot","points":[1]}`, `{"kind":"dot","width":1e300}`, `{"kind":"script"}`,
		`{"kind":"dot","text":7}`, `{"kind":"do`, `null`, `{"kind":"erase","erased":[` + strings.Repeat("0,", maxCommas) + `0]}`,
		`{"kind":"text","text":"` + strings.Repeat("x", maxDrawingBytes) + `"}`,
	} {
		if d := Drawing(left(pylib.DrawingFile, dot, line, dot)); len(d.Marks) != 1 || !d.Truncated {
			t.Errorf("%.50s: %d marks, truncated: %v", line, len(d.Marks), d.Truncated)
		}
	}
	if trace := Trace(left(pylib.TraceFile, strings.Repeat(`{"event":"line"}`+"\n", 2*maxSteps))); len(trace.Steps) != maxSteps || !trace.Truncated {
		t.Errorf("%d steps, truncated: %v", len(trace.Steps), trace.Truncated)
	}
}

func TestAnyStepsCanBeReplayed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	number := func() int { return random.IntN(7) - 2 }
	var state State
	for range 5000 {
		slots := []verdict.Slot{{Ref: number()}, {KeyRef: number(), Ref: number()}, {Text: "1"}}
		state.Advance(verdict.Step{
			Line:    number(),
			Objects: []verdict.HeapObject{{ID: number(), Kind: verdict.KindMapping, Name: "dict", Slots: slots}},
			Edits:   []verdict.Splice{{ID: number(), At: number(), Drop: number(), Put: slots}},
		})
		if text := state.Code() + state.Value(verdict.Slot{Ref: 1}, 50); len(text) > 150 {
			t.Fatalf("%d bytes: %s", len(text), text)
		}
	}
}

func TestSVGHasWhatWasLeftInItsLayers(t *testing.T) {
	svg := SVG(*Drawing(left(pylib.DrawingFile,
		`{"kind":"dot","points":[500,500],"color":"#000000"}`,
		`{"kind":"look","turtle":1,"points":[0,0,-9,5,-9,-5],"color":"#000000"}`,
		`{"kind":"move","turtle":1,"points":[0,0,100,0,100,-50],"color":"#ff0000","width":2}`,
		`{"kind":"polygon","points":[0,0,100,0,100,-50],"fill":"#00ff00","under":1}`,
		`{"kind":"text","points":[0,0],"text":"</text><script>\u0001","align":"\"","font":["\""],"color":"#000000"}`,
		`{"kind":"erase","erased":[0]}`,
	)))
	var document struct {
		Box      string `xml:"viewBox,attr"`
		Elements []struct {
			XMLName xml.Name
			Text    string `xml:",chardata"`
		} `xml:",any"`
	}
	if err := xml.Unmarshal([]byte(svg), &document); err != nil {
		t.Fatal(err)
	}
	got := document.Box
	for _, e := range document.Elements {
		got += fmt.Sprint(" ", e.XMLName.Local, e.Text)
	}
	if want := "-21 -79 150 100 rect polygon polyline text</text><script>  polygon"; got != want {
		t.Errorf("got %q in\n%s", got, svg)
	}
}
