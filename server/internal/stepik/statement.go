package stepik

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A statement is what a step's HTML offers beside its words.
type statement struct {
	links []*url.URL
	table []pair
}

var startsWithNumber = regexp.MustCompile(`^\W*\d`)

func parseStatement(text string) (statement, error) {
	var s statement
	root, err := html.Parse(strings.NewReader(text))
	if err != nil {
		return s, err
	}
	base := &url.URL{Scheme: "https", Host: host}
	var numbered []pair
	for node := range root.Descendants() {
		for _, attribute := range node.Attr {
			if node.DataAtom != atom.A || attribute.Key != "href" {
				continue
			}
			if link, err := base.Parse(strings.TrimSpace(attribute.Val)); err == nil {
				s.links = append(s.links, link)
			}
		}
		if row := cells(node); len(row) >= 3 && row[1] != "" && row[2] != "" {
			s.table = append(s.table, pair{row[1], row[2]})
			if startsWithNumber.MatchString(row[0]) {
				numbered = append(numbered, pair{row[1], row[2]})
			}
		}
	}
	// Where rows are numbered, one that is not is a heading.
	if len(numbered) > 0 {
		s.table = numbered
	}
	return s, nil
}

func cells(row *html.Node) (texts []string) {
	for cell := range row.ChildNodes() {
		if cell.DataAtom == atom.Td {
			texts = append(texts, shown(cell))
		}
	}
	return texts
}

// shown is a cell's text with the line breaks that a browser shows.
func shown(cell *html.Node) string {
	var text strings.Builder
	for node := range cell.Descendants() {
		switch {
		case node.Type == html.TextNode && node.PrevSibling != nil && node.PrevSibling.DataAtom == atom.Br:
			text.WriteString(strings.TrimPrefix(node.Data, "\n"))
		case node.Type == html.TextNode && (node.Parent != cell || strings.Trim(node.Data, "\n\t") != ""):
			text.WriteString(node.Data)
		case slices.Contains([]atom.Atom{atom.Br, atom.P, atom.Div, atom.Pre}, node.DataAtom):
			text.WriteByte('\n')
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(text.String(), "\u00a0", " "))
}
