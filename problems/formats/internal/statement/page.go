// Package statement turns the statements of other formats into Markdown.
package statement

import (
	"net/url"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/sandbox"
)

// A Page is Markdown that is put together from sections.
type Page struct{ sections []string }

// Add appends a section, unless its body is blank. The heading may be empty.
func (page *Page) Add(heading, body string) {
	if body = strings.TrimSpace(strings.ReplaceAll(body, "\r", "")); body == "" {
		return
	}
	if heading != "" {
		body = "## " + heading + "\n\n" + body
	}
	page.sections = append(page.sections, body)
}

// Store makes the page p's statement in a language, unless it is blank.
func (page *Page) Store(p *problems.Problem, language string) {
	if len(page.sections) > 0 {
		pack.Put(&p.Statements, language, strings.Join(page.sections, "\n\n")+"\n")
	}
}

// Code fences text, unless it is blank.
func Code(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	fence := strings.Repeat("`", max(3, longestTicks(text)+1))
	return fence + "\n" + strings.Trim(text, "\n") + "\n" + fence
}

func longestTicks(text string) (longest int) {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return longest
}

// Attach makes a file public, and returns the address that a statement links to it by.
func Attach(p *problems.Problem, file pack.Node) string {
	if !slices.ContainsFunc(p.Attachments, func(f sandbox.File) bool { return f.Name == file.Name() }) {
		p.Attachments = append(p.Attachments, file.Files()...)
	}
	return "attachments/" + url.PathEscape(file.Name())
}

// Pictures returns a function that attaches a picture in dir, which TeX may name without its extension.
// The function gives "" for what is not there, and never publishes a file that is no picture.
func Pictures(p *problems.Problem, dir pack.Node) func(name string) string {
	kinds := []string{".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".pdf"}
	return func(name string) string {
		if sandbox.CheckName(strings.TrimPrefix(name, "./")) != nil {
			return ""
		}
		for _, ext := range append([]string{""}, kinds...) {
			if file := dir.Get(name + ext); file.IsFile() && slices.Contains(kinds, file.Ext()) {
				return Attach(p, file)
			}
		}
		return ""
	}
}
