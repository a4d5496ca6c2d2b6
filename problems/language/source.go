package language

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// A Source is a program as its author handed it in.
type Source struct {
	Language string         // an ID or an alias
	Files    []sandbox.File // one with no name gets the language's Main
	Entry    string         // empty to find it
	Engine   verdict.Engine // pins a language that has two engines
	Flags    []string       // for the compiler, of those that CheckFlags allows
	Only     []string       // if not empty, the only sources to compile beside the entry
}

// Named returns files with the language's Main in place of an empty name.
func (l Language) Named(files []sandbox.File) []sandbox.File {
	files = slices.Clone(files)
	for i := range files {
		if files[i].Name == "" {
			files[i].Name = l.Main
		}
	}
	return files
}

// Entry returns the name of the source to start from: Main in any letter case, else __main__, else the first.
func (l Language) Entry(files []sandbox.File) (string, error) {
	first := ""
	for _, file := range files {
		if !l.IsSource(file.Name) {
			continue
		}
		if strings.EqualFold(stem(file.Name), stem(l.Main)) {
			return file.Name, nil
		}
		if first == "" || stem(file.Name) == "__main__" {
			first = file.Name
		}
	}
	if first == "" {
		return "", fmt.Errorf("no file is %s source: name one %s", l.Name, l.Main)
	}
	return first, nil
}

// Overlay returns base with more added, each in place of any file of the same name.
func Overlay(base []sandbox.File, more ...sandbox.File) []sandbox.File {
	if len(more) == 0 {
		return base
	}
	kept := slices.DeleteFunc(slices.Clone(base), func(file sandbox.File) bool { return hasFile(more, file.Name) })
	return append(kept, more...)
}

func hasFile(files []sandbox.File, name string) bool {
	return slices.ContainsFunc(files, func(file sandbox.File) bool { return file.Name == name })
}

func stem(name string) string {
	return strings.TrimSuffix(name, path.Ext(name))
}

// A layout is a program's files under the names that its compiler needs.
type layout struct {
	files []sandbox.File
	bindings
}

func (l Language) layOut(source Source) (layout, error) {
	files := l.Named(source.Files)
	if err := sandbox.CheckFiles(files); err != nil {
		return layout{}, &CompileError{Output: err.Error()}
	}
	entry := source.Entry
	if entry == "" {
		var err error
		if entry, err = l.Entry(files); err != nil {
			return layout{}, &CompileError{Output: err.Error()}
		}
	}
	out := layout{files: files, bindings: bindings{sources: []string{entry}}}
	for _, file := range files {
		if l.IsSource(file.Name) && file.Name != entry && (len(source.Only) == 0 || slices.Contains(source.Only, file.Name)) {
			out.sources = append(out.sources, file.Name)
		}
	}
	if err := out.dropByteOrderMarks(); err != nil {
		return layout{}, err
	}
	if l.Guest == "" {
		l.lowerExtensions(&out)
	}
	if strings.Contains(l.runTemplate(), "{class}") {
		return out, out.nameJavaClasses()
	}
	return out, nil
}

// lowerExtensions renames MAIN.CPP to MAIN.cpp, since compilers go by the extension.
func (l Language) lowerExtensions(out *layout) {
	for _, name := range out.sources {
		if extension := path.Ext(name); !slices.Contains(l.Extensions, extension) {
			out.rename(name, stem(name)+strings.ToLower(extension))
		}
	}
}

// rename does nothing if the new name is taken: the compiler will then explain the clash.
func (out *layout) rename(from, to string) {
	if hasFile(out.files, to) {
		return
	}
	out.file(from).Name = to
	out.sources[slices.Index(out.sources, from)] = to
}

func (out *layout) file(name string) *sandbox.File {
	return &out.files[slices.IndexFunc(out.files, func(file sandbox.File) bool { return file.Name == name })]
}
