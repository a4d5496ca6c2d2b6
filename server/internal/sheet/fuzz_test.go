package sheet_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/sheet"
)

// A spreadsheet that splits at semicolons sees no quotes around a cell, so there a line break ends the row too.
var formula = regexp.MustCompile(`(?m)(^|;)[ "]*[=+@-]`)

var escape = regexp.MustCompile(`\\.|<br>`)

func FuzzACellStaysText(f *testing.F) {
	for _, cell := range []string{"=1+1", "a; \"@b", "a\n=1+1", "| <b>_a_\\|"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		table := sheet.Table{Header: []string{"n", "text"}, Rows: [][]any{{1, cell}}}
		var csv, markdown strings.Builder
		if err := table.Write(&csv, "csv"); err != nil || formula.MatchString(strings.Replace(csv.String(), "\n1,", "\n", 1)) {
			t.Errorf("the CSV is %q, %v", csv.String(), err)
		}
		err := table.Write(&markdown, "markdown")
		bare := escape.ReplaceAllString(markdown.String(), "")
		if err != nil || strings.Count(bare, "|") != 9 || strings.Count(bare, "\n") != 3 || strings.ContainsAny(bare, "<>[]`*") {
			t.Errorf("the Markdown is %q, %v", markdown.String(), err)
		}
	})
}
