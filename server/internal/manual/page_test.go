// Package manual holds README.md and docs/ to the product: their links, the commands and flags that they name,
// and their examples.
package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/tryout-judge/tryout/server/internal/cli"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

const (
	root   = "../../.."
	readme = root + "/README.md"
)

func TestMain(m *testing.M) {
	engines.Init()
	testscript.Main(m, map[string]func(){"tryout": func() { os.Exit(cli.Main()) }})
}

// A page is what the tests need of one Markdown file.
type page struct {
	name, path                    string
	anchors, links, spans, blocks []string
}

// readManual gives the README first.
func readManual(t *testing.T) []page {
	t.Helper()
	paths, err := filepath.Glob(root + "/docs/*.md")
	servertest.Check(t, err)
	pages := []page{readPage(t, readme)}
	for _, path := range paths {
		pages = append(pages, readPage(t, path))
	}
	return pages
}

func readPage(t *testing.T, path string) page {
	t.Helper()
	source, err := os.ReadFile(path)
	servertest.Check(t, err)
	p := page{name: strings.TrimSuffix(filepath.Base(path), ".md"), path: path}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	servertest.Check(t, ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			p.anchors = append(p.anchors, anchor(string(node.Lines().Value(source))))
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.CodeSpan:
			p.spans = append(p.spans, spanText(node, source))
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			p.blocks = append(p.blocks, string(node.Lines().Value(source)))
		}
		return ast.WalkContinue, nil
	}))
	return p
}

func spanText(span *ast.CodeSpan, source []byte) string {
	var text strings.Builder
	for part := span.FirstChild(); part != nil; part = part.NextSibling() {
		text.Write(part.(*ast.Text).Value(source))
	}
	return text.String()
}

var punctuation = regexp.MustCompile(`[^\pL\pN _-]`)

// anchor is the name that GitHub gives a heading.
func anchor(heading string) string {
	return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}
