package grading

import (
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tryout-judge/tryout/sandbox"
)

// largestDecoded keeps a file that the judge will refuse for its size from being read first.
const largestDecoded = 16 << 20

// codingComment is how a Python file names its own encoding, which the interpreter then applies.
var codingComment = regexp.MustCompile(`^(?:[ \t]*(?:#.*)?\r?\n)?[ \t]*#.*coding[:=]`)

// decoded gives source as UTF-8, unless it runs as it is: under stepik-grader such a file does, whatever the setting.
func decoded(source *sandbox.Blob, from encoding.Encoding) (*sandbox.Blob, error) {
	if from == nil || source.Size() > largestDecoded {
		return source, nil
	}
	text, err := source.ReadAll()
	if err != nil || utf8.Valid(text) || codingComment.Match(text) {
		return source, err
	}
	text, _, err = transform.Bytes(unicode.BOMOverride(from.NewDecoder()), text)
	return sandbox.Bytes(text), err
}
