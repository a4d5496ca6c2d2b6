package language_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/language"
)

func TestFindingALanguage(t *testing.T) {
	catalog := language.Builtin()
	for name, want := range map[string]string{"Python3": "python", "C++": "cpp", "node": "javascript", "cobol": ""} {
		if l, err := catalog.Find(name); l.ID != want || (err == nil) != (want != "") {
			t.Errorf("%s: got %q, %v", name, l.ID, err)
		}
	}
	for file, want := range map[string]string{"a.c": "c", "a.C": "cpp", "A.PY": "python", "dir/a.mjs": "javascript", "a.h": ""} {
		if l, _ := catalog.ForFile(file); l.ID != want {
			t.Errorf("%s: got %q, want %q", file, l.ID, want)
		}
	}
}

func TestReplaceRefusesWhatCannotWork(t *testing.T) {
	for want, change := range map[string]func(*language.Language){
		"":                    func(*language.Language) {},
		"lower-case":          func(l *language.Language) { l.ID = "Go!" },
		"run is empty":        func(l *language.Language) { l.Run = " " },
		"unknown placeholder": func(l *language.Language) { l.Compile = "go build {source}" },
		"never closed":        func(l *language.Language) { l.Compile = `go "build` },
		"extensions":          func(l *language.Language) { l.Main = "main.rs" },
		"names both":          func(l *language.Language) { l.Aliases = []string{"PY"} },
		"NAME=value":          func(l *language.Language) { l.Env = []string{"HOME"} },
		"guest must":          func(l *language.Language) { l.Guest = "ruby" },
	} {
		catalog := language.Builtin()
		added := language.Language{ID: "go", Name: "Go", Extensions: []string{".go"}, Main: "main.go", Run: "{exe}"}
		change(&added)
		err := catalog.Replace(append(slices.Clone(catalog.All()), added))
		_, missing := catalog.Find("go")
		if (err == nil) != (want == "") || (err == nil) != (missing == nil) || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
