package hydro

import (
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/internal/statement"
)

func isStatement(file pack.Node) bool {
	base, _, _ := strings.Cut(file.Stem(), "_")
	return file.Ext() == ".md" && strings.EqualFold(base, "problem")
}

// describe reads the title, the statements and their files.
func describe(root pack.Node, p *problems.Problem) {
	var about struct{ Title, Content string }
	file := root.Get("problem.yaml")
	file.YAML(file.Text(), &about)
	p.Title, p.Attachments = about.Title, root.Get("additional_file").Files()

	store := func(language, text string) {
		var page statement.Page
		page.Add("", strings.ReplaceAll(text, "file://", "attachments/"))
		page.Store(p, language)
	}
	store("", about.Content)
	for _, file := range root.Children() {
		if _, language, _ := strings.Cut(file.Stem(), "_"); isStatement(file) {
			store(strings.ReplaceAll(language, "_", "-"), file.Text())
		}
	}
}
