package statement_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/tryout-judge/tryout/server/internal/statement"
)

// As a browser parses it, no statement holds anything that runs or takes input.
func FuzzNoStatementIsActive(f *testing.F) {
	for _, source := range []string{
		"# Sum\n\nFor $a < b$ and $5, or $$x$$:\n\n$$\n- a \\$\n$$\n\n> $$\n>\ta $$\n\n| a | b |\n|:--|--:|\n| `c` | ~~d~~[^1] |\n\n[^1]: note",
		"[data](attachments/a.txt) ![](./attachments/b%20c.png) <img src=\"data:image/png;base64,AAAA\"> https://example.com",
		"<a href=\"javascript:f()\" onclick=\"f()\">a</a><script>f()</script><span class=\"math inline\" style=\"top:0\">$</span><b>$",
		"<img src=\"data:image/png;base64,AA AA\"> <img src=\"100%\"> <img src=\" a\nb\"> ![](<:a>)",
	} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		page := statement.Render(source, "/files/")
		root, err := html.Parse(strings.NewReader(page))
		if err != nil {
			return // nested deeper than this parser goes
		}
		for node := range root.Descendants() {
			if node.Type == html.ElementNode && slices.Contains(strings.Fields("script style iframe object embed form input base meta link svg math"), node.Data) {
				t.Fatalf("it has a %s: %s", node.Data, page)
			}
			for _, a := range node.Attr {
				link, err := url.Parse(a.Val)
				if strings.HasPrefix(a.Key, "on") || a.Key == "style" ||
					a.Key == "href" && err == nil && !slices.Contains([]string{"", "http", "https", "mailto"}, link.Scheme) && !strings.HasPrefix(a.Val, "data:image/") {
					t.Fatalf("it has %s=%q: %s", a.Key, a.Val, page)
				}
			}
		}
	})
}

func FuzzAFormulaReachesThePageAsWritten(f *testing.F) {
	f.Add(`a_1 < *b* & \{c\} [d](e)`)
	f.Fuzz(func(t *testing.T, tex string) {
		if strings.ContainsAny(tex, "$\r\n\x00") {
			return
		}
		page := statement.Render("Let $x"+tex+" x$ be", "")
		inside := strings.TrimSuffix(strings.TrimPrefix(page, `<p>Let <span class="math inline">x`), " x</span> be</p>\n")
		if html.UnescapeString(inside) != tex {
			t.Fatalf("it gives %q", page)
		}
	})
}
