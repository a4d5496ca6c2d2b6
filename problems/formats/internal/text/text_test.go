package text_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/tryout-judge/tryout/problems/formats/internal/text"
	"github.com/tryout-judge/tryout/sandbox"
)

// nearAnEdge puts the interesting characters where one buffer ends and the next begins.
var nearAnEdge = rapid.Custom(func(t *rapid.T) string {
	padding := rapid.SampledFrom([]int{4, 2048, 4096, 64 << 10}).Draw(t, "edge") - rapid.IntRange(0, 4).Draw(t, "short")
	return strings.Repeat("x", padding) + rapid.StringMatching(`[aя€😀\n\r]{0,6}`).Draw(t, "tail")
})

func TestClean(t *testing.T) {
	for seed := range 200 {
		source := nearAnEdge.Example(seed)
		want := strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("x" + source)
		for saved, want := range map[string]string{source: want, "\uFEFF" + source: want, wide: "x" + want} {
			raw := sandbox.Text(saved)
			blob, err := text.Clean(raw)
			got, _ := blob.ReadAll()
			if err != nil || string(got) != want || (blob == raw) != (saved == want) {
				t.Fatalf("%q: got %q, %v", strings.TrimLeft(saved, "x"), strings.TrimLeft(string(got), "x"), err)
			}
		}
		for _, bad := range []string{"\xff", "\xe2\x82", "\x00", "\x80\x80\x80\x80\x80x"} {
			if _, err := text.Clean(sandbox.Text(source + bad)); !errors.Is(err, text.ErrUndecodable) {
				t.Fatalf("%q after %d bytes: got %v", bad, len(source), err)
			}
		}
	}
}
