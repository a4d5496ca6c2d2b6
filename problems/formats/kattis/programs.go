package kattis

import (
	"cmp"
	"slices"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

// validator reads the output validator, which is the interactor of an interactive problem.
func (r *reader) validator() {
	source := r.root.Get("output_validator", "output_validators")
	special := cmp.Or(r.domjudge("special_compare"), r.domjudge("special_run"))
	if r.legacy && !r.is("custom") && !r.is("interactive") {
		if special != "" {
			r.root.Get(domjudgeFile).Refuse("the script %q of a DOMjudge server", special)
		}
		if len(source.Children()) > 0 {
			source.Warnf("is ignored, because problem.yaml does not say validation: custom")
		}
		return
	}
	switch children := source.Children(); {
	case len(children) == 0 && (r.is("custom") || r.is("interactive")):
		source.Failf("is missing or empty, but problem.yaml asks for a validator: add it")
		return
	case len(children) == 0:
		return
	case len(children) == 1:
		source = children[0]
	case pack.Fold(source.Name()) == "output_validators":
		source.Refuse("several output validators")
	}
	if script := source.Get("build", "run"); script.IsFile() {
		script.Refuse("a validator with a build or run script")
	}
	program := source.Program(problems.Kattis, r.language(source))
	program.Files, program.Time = r.withConstants(program.Files), r.file.Seconds(cmp.Or(r.Limits.ValidationTime, 60))
	if entry := source.Get("__main__.py"); entry.IsFile() {
		program.Entry = entry.Name()
	}
	if r.p.Kind == problems.Interactive {
		r.p.Interactor = program
	} else {
		r.p.Checker = program
	}
}

// includes reads include/LANGUAGE, which takes the place of include/default. A file named as an entry is the driver.
func (r *reader) includes() {
	for _, id := range pack.LanguageIDs() {
		for _, file := range r.withConstants(forLanguage(r.root.Get("include"), id).Files()) {
			driver := slices.Contains([]string{"python", "javascript", "java"}, id) &&
				(file.Name == pack.FileName(id) || id == "python" && file.Name == "__main__.py")
			r.p.Supplied = append(r.p.Supplied, problems.Supplied{File: file, Language: id, Driver: driver})
		}
	}
}

func forLanguage(dir pack.Node, id string) pack.Node {
	for _, child := range dir.Children() {
		if child.IsDir() && pack.LanguageID(child.Name()) == id {
			return child
		}
	}
	return dir.Get("default")
}
