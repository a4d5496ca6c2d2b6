package judge

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestOutputIsDeliveredOnceHoweverItIsSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[ab\n]{0,30}`).Draw(t, "text")
		var screen strings.Builder
		w := onceWriter{to: &screen}
		for _, end := range []int{rapid.IntRange(0, len(text)).Draw(t, "first stop"), len(text)} {
			w.restart()
			for rest := text[:end]; rest != ""; {
				n := rapid.IntRange(1, len(rest)).Draw(t, "piece")
				_, _ = w.Write([]byte(rest[:n]))
				rest = rest[n:]
			}
		}
		if screen.String() != text {
			t.Fatalf("saw %q", screen.String())
		}
	})
}

func TestALineOfAnotherLengthGarblesNothing(t *testing.T) {
	var screen strings.Builder
	w := onceWriter{to: &screen}
	_, _ = w.Write([]byte("rolled 7\nnext? "))
	w.restart()
	_, _ = w.Write([]byte("rolled 123\nnext? done\n"))
	if screen.String() != "rolled 7\nnext? done\n" {
		t.Errorf("saw %q", screen.String())
	}
}
