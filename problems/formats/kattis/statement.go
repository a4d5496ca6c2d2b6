package kattis

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/internal/statement"
)

var markdownPicture = regexp.MustCompile(`(!\[[^\]]*\]\(|<img\b[^>]*\bsrc=")([^)"\s]+)`)

// statements converts problem.LANG.tex and .md, and links a PDF where a language has nothing else.
func (r *reader) statements() {
	p := r.p
	r.attachments()
	dir := r.root.Get("statement", "problem_statement")
	if !dir.Exists() {
		dir = r.root // where DOMjudge keeps problem.pdf
	}
	titles := map[string]string{}
	for _, ext := range []string{".md", ".tex", ".pdf"} {
		for _, file := range dir.Children() {
			base, language, _ := strings.Cut(strings.ToLower(file.Stem()), ".")
			if language = cmp.Or(language, "en"); file.IsFile() && base == "problem" && file.Ext() == ext && p.Statements[language] == "" {
				var page statement.Page
				var body string
				body, titles[language] = r.markdown(file)
				page.Add("", body)
				r.interactions(&page)
				page.Store(p, language)
			}
		}
	}
	switch name := r.Name.(type) {
	case string:
		p.Title = name
	case map[string]any:
		for language, title := range name {
			titles[language], _ = title.(string)
		}
	}
	p.Title = cmp.Or(p.Title, titles["en"], r.domjudge("name"))
	for _, language := range slices.Sorted(maps.Keys(titles)) {
		p.Title = cmp.Or(p.Title, titles[language])
	}
}

func (r *reader) markdown(file pack.Node) (body, title string) {
	picture := statement.Pictures(r.p, file.Parent())
	switch file.Ext() {
	case ".tex":
		tex := statement.TeX{Picture: picture}
		body = tex.Markdown(r.expand(file.Text()))
		tex.WarnOmitted(file)
		return body, tex.Title
	case ".md":
		text := strings.NewReplacer("{{nextsample}}", "", "{{remainingsamples}}", "").Replace(r.expand(file.Text()))
		return markdownPicture.ReplaceAllStringFunc(text, func(use string) string {
			m := markdownPicture.FindStringSubmatch(use)
			return m[1] + cmp.Or(picture(m[2]), m[2])
		}), ""
	}
	return "[The statement, as a PDF](" + statement.Attach(r.p, file) + ")", ""
}

// interactions shows the samples that are transcripts, which no test can.
func (r *reader) interactions(page *statement.Page) {
	for _, file := range r.root.Get("data/sample").Children() {
		if file.Ext() == ".interaction" {
			page.Add("Sample interaction "+file.Stem(), "The judge writes the `<` lines, and your program the `>` lines.\n\n"+statement.Code(file.Text()))
		}
	}
}

// attachments reads the public files, and takes a language's template as its starter if it is one file.
func (r *reader) attachments() {
	dir := r.root.Get("attachments")
	r.p.Attachments = dir.Files()
	for _, id := range pack.LanguageIDs() {
		if files := forLanguage(dir.Get("templates"), id).Walk(); len(files) == 1 && pack.LanguageOf(files[0].Name()) == id {
			pack.Put(&r.p.Starters, id, files[0].Text())
		}
	}
}
