package language

import (
	"bytes"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tryout-judge/tryout/sandbox"
)

// dropByteOrderMarks makes plain UTF-8 of sources that an editor saved with a mark, which javac refuses.
func (out *layout) dropByteOrderMarks() error {
	for _, name := range out.sources {
		if !hasFile(out.files, name) {
			return fmt.Errorf("the entry %s is not among the program's files", name)
		}
		file := out.file(name)
		saved, err := file.Content.ReadAll()
		if err != nil {
			return fmt.Errorf("reading %s: %w", name, err)
		}
		text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
		if err != nil {
			return &CompileError{Output: fmt.Sprintf("%s is not text: %v", name, err)}
		}
		if !bytes.Equal(text, saved) {
			file.Content = sandbox.Bytes(text)
		}
	}
	return nil
}
