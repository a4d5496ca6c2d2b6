package pack

import (
	"cmp"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/sandbox"
)

// Language names the language of a source file or a folder of them: a shipped one's ID, "python2",
// or else the extension.
func (n Node) Language() string {
	sources := n.Walk()
	if n.IsFile() {
		sources = []Node{n}
	}
	var known, other string
	for _, source := range sources {
		id := LanguageOf(source.Name())
		switch {
		case source.Ext() == ".py2" || id == "python" && source.asksForPython2():
			return "python2"
		case source.Ext() == ".h" || source.Ext() == ".hpp":
		case id == "cpp" || known == "":
			known = id
		}
		other = cmp.Or(other, strings.TrimPrefix(source.Ext(), "."))
	}
	return cmp.Or(known, other, "unknown")
}

func (n Node) asksForPython2() bool {
	head, err := n.content().Head(100)
	n.Fail(err)
	line, _, _ := strings.Cut(string(head), "\n")
	return strings.HasPrefix(line, "#!") && (strings.Contains(line, "python2") || strings.Contains(line, "pypy2"))
}

// Program reads a checker or interactor from a source file or a folder of them.
// It takes the language from the files unless one is given.
func (n Node) Program(protocol problems.Protocol, lang string) *problems.Program {
	n.Usable()
	if lang == "" {
		lang = n.Language()
	}
	if lang == "python2" {
		n.Refuse("Python 2")
	} else if LanguageID(lang) == "" {
		n.Refuse("a checker or interactor in the language %q", lang)
	}
	program := &problems.Program{Language: LanguageID(lang), Files: n.Files(), Protocol: protocol}
	n.Fail(sandbox.CheckFiles(program.Files))
	return program
}

// Solution reads a labelled solution from a source file or a folder of them.
func (n Node) Solution(root Node, label problems.Label) problems.Solution {
	return problems.Solution{Path: n.Rel(root), Language: n.Language(), Files: n.Files(), Label: label}
}

// Supply returns a file, or all that is beneath a folder, for the runs of one language, or of all if lang is empty.
func (n Node) Supply(lang string) []problems.Supplied {
	var supplied []problems.Supplied
	for _, f := range n.Files() {
		supplied = append(supplied, problems.Supplied{File: f, Language: lang})
	}
	return supplied
}
