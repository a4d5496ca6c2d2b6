package insights

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/tryout-judge/tryout/server/internal/sheet"
)

// A Document is a report to hand to someone. It holds no code.
type Document struct {
	title, headline string
	tables          []sheet.Table
}

// Export writes the document as "md", or as "html" that needs no other file.
func (d Document) Export(format string) []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "# %s\n\n%s\n", d.title, d.headline)
	for _, table := range d.tables {
		if len(table.Rows) > 0 {
			text.WriteString("\n")
			_ = table.Write(&text, "markdown") // a Buffer takes all
		}
	}
	if format != "html" {
		return text.Bytes()
	}
	page := bytes.NewBufferString(pageHead)
	_ = goldmark.New(goldmark.WithExtensions(extension.Table)).Convert(text.Bytes(), page) // a Buffer takes all
	return page.Bytes()
}

const pageHead = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Progress</title>
<style>
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; margin: 2rem 0; }
th, td { padding: .3rem 1.5rem .3rem 0; border-bottom: 1px solid #8886; text-align: left; }
</style>
`
