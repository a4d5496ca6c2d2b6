package kattis

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/tryout-judge/tryout/sandbox"
)

// maxSource is the size above which a file is data, and not searched for constants.
const maxSource = 1 << 20

var constantUse = regexp.MustCompile(`\{\{(\w+)(?:\.(\w+))?\}\}|\\constant\{(\w+)(?:\.(\w+))?\}`)

// expand replaces {{name}}, {{name.variant}} and TeX's \constant{name} with what problem.yaml defines.
func (r *reader) expand(text string) string {
	if len(r.Constants) == 0 {
		return text
	}
	return constantUse.ReplaceAllStringFunc(text, func(use string) string {
		m := constantUse.FindStringSubmatch(use)
		value, variant := r.Constants[m[1]+m[3]], cmp.Or(m[2]+m[4], "value")
		if variants, ok := value.(map[string]any); ok {
			value = variants[variant]
		} else if variant != "value" {
			return use
		}
		switch value.(type) {
		case string, int, float64:
			return fmt.Sprint(value)
		}
		return use
	})
}

func (r *reader) withConstants(files []sandbox.File) []sandbox.File {
	files = slices.Clone(files)
	for i, file := range files {
		if len(r.Constants) > 0 && file.Content.Size() <= maxSource {
			data, err := file.Content.ReadAll()
			r.root.Fail(err)
			files[i].Content = sandbox.Text(r.expand(string(data)))
		}
	}
	return files
}
