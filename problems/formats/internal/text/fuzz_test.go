package text_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems/formats/internal/text"
	"github.com/tryout-judge/tryout/sandbox"
)

// The padding brings the content to the edge of each buffer that it passes through.
func FuzzCleanAgreesWithItsModel(f *testing.F) {
	f.Add(uint16(0), "\uFEFFa\r\nb\rc\n")
	f.Add(uint16(4095), "\r\nя")
	f.Add(uint16(65534), "语\r")
	f.Add(uint16(65535), "\xd1")
	f.Add(uint16(0), "\uFEFF\xd1")
	f.Add(uint16(1), "\x00")
	f.Fuzz(func(t *testing.T, padding uint16, content string) {
		raw := strings.Repeat("x", int(padding)) + content
		if strings.HasPrefix(raw, "\xff\xfe") || strings.HasPrefix(raw, "\xfe\xff") {
			return // UTF-16 is the library's to decode
		}
		clean, err := text.Clean(sandbox.Text(raw))
		if !utf8.ValidString(raw) || strings.Contains(raw, "\x00") {
			if !errors.Is(err, text.ErrUndecodable) {
				t.Fatalf("it is no text, and gives %v", err)
			}
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(raw, "\uFEFF"))
		if got, err := clean.ReadAll(); err != nil || string(got) != want || clean.Size() != int64(len(want)) {
			t.Fatalf("it declares %d bytes and gives %q, %v", clean.Size(), got[min(int(padding), len(got)):], err)
		}
	})
}
