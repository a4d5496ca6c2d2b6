package kattis

import (
	"regexp"

	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

var (
	// A print statement is a syntax error in Python 3, but the old functions may be made up for.
	printStatement = regexp.MustCompile(`(?m)(?:^|[:;])[ \t]*print(?:[ \t]+\w|[ \t]*(?:"|>>))`)
	oldFunction    = regexp.MustCompile(`(?:^|[^\w.])(?:raw_input|xrange)[ \t]*\(`)
	forBothPythons = regexp.MustCompile(`\b(?:raw_input|xrange)[ \t]*[=,]|\b(?:def|as|import)[ \t]+(?:raw_input|xrange)\b|version_info|NameError`)
)

// language names the language of a program. In the legacy format a .py file may be Python 2 and not say so.
func (r *reader) language(source pack.Node) string {
	id := source.Language()
	if !r.legacy || id != "python" {
		return id
	}
	for _, file := range source.Files() {
		if pack.LanguageOf(file.Name) != id {
			continue
		}
		code, err := file.Content.ReadAll()
		source.Fail(err)
		if isPython2(string(code)) {
			return "python2"
		}
	}
	return id
}

func isPython2(code string) bool {
	code = pack.BarePython(code)
	return printStatement.MatchString(code) || oldFunction.MatchString(code) && !forBothPythons.MatchString(code)
}
