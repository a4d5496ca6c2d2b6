package replay

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func TestOutputIsDeliveredOnceHoweverItIsSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[ab\n]{0,30}`).Draw(t, "text")
		var screen strings.Builder
		w := Screen{To: &screen}
		for _, end := range []int{rapid.IntRange(0, len(text)).Draw(t, "first stop"), len(text)} {
			w.Restart()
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
	w := Screen{To: &screen}
	_, _ = w.Write([]byte("rolled 7\nnext? "))
	w.Restart()
	_, _ = w.Write([]byte("rolled 123\nnext? done\n"))
	if screen.String() != "rolled 7\nnext? done\n" {
		t.Errorf("saw %q", screen.String())
	}
}

func TestInputComesAgainUpToTheLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const limit = 10
		text := rapid.StringMatching(`[ab\n]{0,30}`).Draw(t, "text")
		tape := NewTape(iotest.OneByteReader(strings.NewReader(text)), limit)
		first, err := io.ReadAll(tape.Play())
		if string(first) != text || err != nil || tape.Whole() != (len(text) <= limit) {
			t.Fatalf("read %q, %v; whole: %v", first, err, tape.Whole())
		}
		again, err := io.ReadAll(tape.Play())
		if tape.Whole() && string(again) != text || !tape.Whole() && !errors.Is(err, ErrForgotten) {
			t.Fatalf("read %q again, %v", again, err)
		}
	})
}
