package stepik

import (
	"maps"
	"regexp"
	"slices"

	"github.com/tryout-judge/tryout/server/internal/lazy"
)

const python = ".py"

// dialects maps Stepik's names of languages, such as "python3.12" and "c++11", to extensions, the preferred first.
var dialects = []struct {
	name      *regexp.Regexp
	extension string
}{
	{regexp.MustCompile(`^python`), python},
	{regexp.MustCompile(`^javascript`), ".js"},
	{regexp.MustCompile(`^c\+\+`), ".cpp"},
	{regexp.MustCompile(`^c(_|$)`), ".c"},
	{regexp.MustCompile(`^java\d*$`), ".java"},
}

var (
	fencedPython  = regexp.MustCompile("(?s)```python[^\n]*\n(.*?)```")
	pythonDef     = lazy.Regexp(`(?m)^(?:async\s+)?def\s+([\pL_][\pL\pN_]*)`)
	pythonReading = regexp.MustCompile(`\binput\s*\(|\bstdin\b|\bopen\(0`)
)

func extensionOf(language string) string {
	for _, d := range dialects {
		if d.name.MatchString(language) {
			return d.extension
		}
	}
	return ""
}

// A template is the code that a learner starts from.
type template struct {
	code, extension string
}

// template is in the language that the learner last submitted, or else in the first of ours that the step takes.
func (t task) template() template {
	templates, used := t.options.Templates, t.last.Reply.Language
	if extension := extensionOf(used); extension != "" {
		return template{templates[used], extension}
	}
	names := slices.Sorted(maps.Keys(templates))
	for _, d := range dialects {
		if i := slices.IndexFunc(names, d.name.MatchString); i >= 0 {
			return template{templates[names[i]], d.extension}
		}
	}
	if match := fencedPython.FindStringSubmatch(t.step.Block.Text); match != nil {
		return template{match[1], python}
	}
	return template{"", python}
}

// takesCalls reports whether tests may be calls. A program that reads its input is run whole, whatever it defines.
func (t template) takesCalls() bool {
	return t.extension == python && !pythonReading.MatchString(t.code)
}

// function is what the tests call, or nil.
func (t template) function() *string {
	if match := pythonDef().FindStringSubmatch(t.code); match != nil && t.takesCalls() {
		return &match[1]
	}
	return nil
}
