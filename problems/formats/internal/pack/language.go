package pack

import (
	"path"
	"strings"

	"github.com/tryout-judge/tryout/problems/language"
)

// A package means the same on every server, so it is read against the shipped languages.
var shipped = language.Builtin()

// LanguageOf returns the ID of the language that a file is source code of, or "".
func LanguageOf(name string) string {
	if path.Ext(name) == ".C" {
		return "cpp"
	}
	found, _ := shipped.ForFile(strings.ToLower(name))
	return found.ID
}

// LanguageID returns the ID of the language that goes by a name, or "".
func LanguageID(name string) string {
	found, _ := shipped.Find(name)
	return found.ID
}

// LanguageIDs lists the shipped languages.
func LanguageIDs() []string {
	var ids []string
	for _, l := range shipped.All() {
		ids = append(ids, l.ID)
	}
	return ids
}

// FileName is the usual name of a program's one file in a language.
func FileName(id string) string {
	found, _ := shipped.Find(id)
	return found.Main
}
