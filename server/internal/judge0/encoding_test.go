package judge0

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"pgregory.net/rapid"
)

func TestWhatIsEncodedCanBeSentBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		content := rapid.SliceOfN(rapid.Byte(), 0, 200).Draw(t, "content")
		wrapped := wrappedBase64(content)
		for _, sent := range []string{wrapped, strings.ReplaceAll(wrapped, "\n", "\r\n"), strings.NewReplacer("\n", "", "=", "").Replace(wrapped)} {
			f := form{Params{"stdin": {sent, quoted}}, Faults{}}
			if got := f.bytes("stdin", true); !bytes.Equal(got, content) || got == nil || len(f.faults) > 0 {
				t.Fatalf("%q is read as %q with %v", sent, got, f.faults)
			}
		}
	})
}

func TestQuotedWordsArriveAsTheyWere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringN(0, 10, 20), 1, 4).Draw(t, "words")
		f := form{Params{"words": {shellquote.Join(words...), quoted}}, Faults{}}
		if got := f.words("words"); strings.Join(got, "\x00") != strings.Join(words, "\x00") {
			t.Fatalf("%q is read as %q with %v", words, got, f.faults)
		}
	})
}

func TestSecondsKeepTheirMilliseconds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seconds := float64(rapid.IntRange(0, 100_000).Draw(t, "ms")) / 1000
		text := decimal(seconds)
		if read, _ := strconv.ParseFloat(text, 64); read != seconds || strings.HasSuffix(text, ".") {
			t.Fatalf("%v is written as %q", seconds, text)
		}
	})
}
