package own

import (
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/suggest"
)

// strays warns of files and folders that were probably meant to count.
func (r *reader) strays() {
	folders := []string{samplesDir, testsDir, startersDir, filesDir, attachmentsDir, solutionsDir, examplesDir, "checker", "interactor"}
	for _, child := range r.root.Children() {
		name, meant := strings.ToLower(child.Name()), []string{ManifestName, "statement.md"}
		switch {
		case strings.HasPrefix(name, "statement.") && len(r.p.Statements) == 0:
			child.Warnf("is ignored: a statement is Markdown, in statement.md")
			continue
		case child.IsDir() && strings.HasPrefix(name, filesDir+"-"), strings.HasPrefix(name, "statement."), pack.IsHalf(child):
			continue
		case child.IsDir():
			meant = folders
		case pack.LanguageOf(name) != "":
			meant = []string{"checker" + child.Ext(), "interactor" + child.Ext()}
		}
		if slices.Contains(meant, name) {
			continue
		}
		if near, ok := suggest.Nearest(name, meant); ok {
			child.Warnf("is ignored: did you mean %s?", near)
		} else if child.Has(pack.IsInput) {
			child.Warnf("is ignored: move it into %s/ to make it a group", testsDir)
		}
	}
}
