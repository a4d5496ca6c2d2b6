package recipe

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// An Edit replaces every Old in one file of an unpacked source.
type Edit struct {
	File, Old, New string
}

// Apply makes the edits under dir, in order. An edit that finds nothing to replace is an error.
func Apply(dir string, edits []Edit) error {
	for _, edit := range edits {
		file := filepath.Join(dir, edit.File)
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if !strings.Contains(string(content), edit.Old) {
			return fmt.Errorf("%s does not contain %q", edit.File, edit.Old)
		}
		if err := os.WriteFile(file, []byte(strings.ReplaceAll(string(content), edit.Old, edit.New)), 0o644); err != nil {
			return err
		}
	}
	return nil
}
