package statement_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/tryout-judge/tryout/server/internal/statement"
)

func TestRender(t *testing.T) {
	const inline, display = `<span class="math inline">`, `<span class="math display">`
	for source, want := range map[string]string{
		`$a_1 * b_1 < c * \{d\}$`:                inline + `a_1 * b_1 &lt; c * \{d\}</span>`,
		"$ a $ and $b +\nc$":                     inline + ` a </span> and ` + inline + "b +\nc</span>",
		`$\$5$`:                                  inline + `\$5</span>`,
		`from $5 to $6, or \$x\$`:                `from $5 to $6, or $x$`,
		"`$x$`":                                  `<code>$x$</code>`,
		`so $$x^2$$.`:                            display + `x^2</span>.`,
		"so\n$$\na\n- b\n=\n$$\nthen":            display + "a\n- b\n=\n</span></p>\n<p>then",
		"$$a\nb\n$$\nthen":                       display + "a\nb\n</span>\nthen",
		"$$\r\na\r\n$$\r\nthen":                  "</span></p>\n<p>then",
		"| a |\n|--:|\n| $b$ |":                  `<td align="right">` + inline + `b</span></td>`,
		"![](attachments/a.png)":                 `<img src="https://example.edu/f/a.png"`,
		`<img src="./attachments/a.png">`:        `<img src="https://example.edu/f/a.png"`,
		"[tool](attachments/tool.py)":            `<a href="https://example.edu/f/tool.py"`,
		"```c++\nint a<b;\n```":                  `<code class="language-c++">int a&lt;b;`,
		"x<sup>2</sup><script>y</script>z":       `x<sup>2</sup>z`,
		`<span class="app" style="a:b">x</span>`: `<span>x</span>`,
	} {
		if got := statement.Render(source, "https://example.edu/f/"); !strings.Contains(got, want) {
			t.Errorf("%q gave %q, want %q in it", source, got, want)
		}
	}
}

func TestNothingActiveSurvives(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"$", "$$", "\n", "\n\n", "\t", "> ", "- ", "\\", "`", "<", ">", `"`, "x", "</span>", "<script>", "<style>", "<svg ", "<img src=x ",
		"onerror=a ", "[a](", ")", "javascript:a", "<a href=", "<iframe>", "<!--", "<form>",
	})
	rapid.Check(t, func(t *rapid.T) {
		page := statement.Render(strings.Join(rapid.SliceOfN(pieces, 0, 30).Draw(t, "source"), ""), "/f/")
		document, err := html.Parse(strings.NewReader(page))
		if err != nil {
			t.Fatal(err)
		}
		for node := range document.Descendants() {
			active := node.Type == html.ElementNode && slices.Contains([]string{"script", "style", "svg", "iframe", "form"}, node.Data)
			if active || slices.ContainsFunc(node.Attr, func(a html.Attribute) bool {
				return strings.HasPrefix(a.Key, "on") || strings.HasPrefix(a.Val, "javascript:")
			}) {
				t.Fatalf("got %q", page)
			}
		}
	})
}
