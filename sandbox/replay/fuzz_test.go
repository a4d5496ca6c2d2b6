package replay

import (
	"bytes"
	"slices"
	"testing"
)

// Each attempt prints the same text as far as it gets, in pieces of another size.
func FuzzOutputIsShownOnce(f *testing.F) {
	f.Add([]byte("name? \n\nhello\r\nbye"), []byte{3, 9, 7, 0})
	f.Fuzz(func(t *testing.T, text, stops []byte) {
		var shown bytes.Buffer
		screen := Screen{To: &shown}
		play := func(length, size int) {
			screen.Restart()
			for piece := range slices.Chunk(text[:min(length, len(text))], size) {
				_, _ = screen.Write(piece)
			}
		}
		for i, stop := range stops {
			play(int(stop), i+1)
		}
		if play(len(text), 5); !bytes.Equal(shown.Bytes(), text) {
			t.Fatalf("shown as %q", shown.Bytes())
		}
	})
}
