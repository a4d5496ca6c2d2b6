// Package statement turns a problem's Markdown into HTML that is safe to put in any page.
package statement

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	markdown = goldmark.New(
		goldmark.WithExtensions(
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Strikethrough, extension.Linkify, extension.Footnote,
		),
		goldmark.WithParserOptions(
			parser.WithBlockParsers(util.Prioritized(displayParser{}, 650)),
			parser.WithInlineParsers(util.Prioritized(inlineParser{}, 150)),
		),
		// Imported statements are often HTML. The sanitiser comes after.
		goldmark.WithRendererOptions(html.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(mathRenderer{}, 500))),
	)
	mathClass = regexp.MustCompile(`^math (inline|display)$`)
	codeClass = regexp.MustCompile(`^language-[\w+#-]+$`)
)

// Render leaves formulas as TeX in spans of the class "math inline" or "math display".
// Links to attachments/NAME become links to NAME beneath the URL attachments.
func Render(source, attachments string) string {
	if effort(source) > maxEffort {
		return unformatted(source)
	}
	data := []byte(source)
	document := markdown.Parser().Parse(text.NewReader(data))
	room := len(source) + maxRepeated
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker never fails
		if !entering || room < 0 {
			return ast.WalkContinue, nil
		}
		switch link := node.(type) {
		case *ast.Link:
			room -= len(link.Destination) + len(link.Title)
			link.Destination = []byte(resolve(string(link.Destination), attachments))
		case *ast.Image:
			room -= len(link.Destination) + len(link.Title)
		}
		return ast.WalkContinue, nil
	})
	if room < 0 {
		return unformatted(source)
	}
	var page strings.Builder
	_ = markdown.Renderer().Render(&page, data, document) // nor does a Builder

	policy := bluemonday.UGCPolicy()
	policy.AllowDataURIImages()
	policy.AllowElements("kbd", "center")
	policy.AllowAttrs("class").Matching(mathClass).OnElements("span")
	policy.AllowAttrs("class").Matching(codeClass).OnElements("code")
	policy.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	policy.AddTargetBlankToFullyQualifiedLinks(true)
	policy.RewriteSrc(func(source *url.URL) {
		if resolved, err := url.Parse(resolve(source.String(), attachments)); err == nil {
			*source = *resolved
		}
	})
	return policy.Sanitize(page.String())
}

func resolve(link, attachments string) string {
	if name, ok := strings.CutPrefix(strings.TrimPrefix(link, "./"), "attachments/"); ok {
		return attachments + name
	}
	return link
}
