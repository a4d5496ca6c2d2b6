package formats

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/tools/txtar"

	"github.com/tryout-judge/tryout/problems/suggest"
)

//go:embed templates
var templates embed.FS

// Templates names the problems that Scaffold can write, the simplest first.
func Templates() []string { return []string{"plain", "checker", "interactive", "function", "unittest"} }

// Scaffold writes a small working problem for its author to change, titled after dir, which must be empty or absent.
func Scaffold(dir, template string) error {
	data, err := templates.ReadFile("templates/" + template + ".txtar")
	if err != nil {
		return fmt.Errorf("unknown template %q: %s", template, suggest.Advice(template, Templates()))
	}
	return create(dir, func(draft string) error {
		title := []rune(strings.NewReplacer("-", " ", "_", " ").Replace(filepath.Base(draft)))
		title[0] = unicode.ToTitle(title[0])
		archive := txtar.Parse(data)
		for i, file := range archive.Files {
			archive.Files[i].Data = bytes.ReplaceAll(file.Data, []byte("TITLE"), []byte(string(title)))
		}
		files, err := txtar.FS(archive)
		if err != nil {
			return err
		}
		return os.CopyFS(draft, files)
	})
}
