package stepik

import (
	"regexp"
	"strings"
)

// Code and tags are matched only so that nothing inside them is. A price has a space before the next dollar.
var formula = regexp.MustCompile(`(?is)<pre\b.*?</pre>|<code\b.*?</code>|<[^>]*>|` +
	`\\\[([^<]+?)\\\]|\$\$([^<$]+)\$\$|\\\(([^<]+?)\\\)|\$([^<$\s](?:[^<$]*[^<$\s])?)\$`)

// withMath marks the formulas in a step's HTML, where Markdown's dollars do not count.
func withMath(statement string) string {
	if !strings.HasPrefix(strings.TrimSpace(statement), "<") {
		return statement
	}
	return formula.ReplaceAllStringFunc(statement, func(match string) string {
		if match[0] == '<' {
			return match
		}
		m := formula.FindStringSubmatch(match)
		if display := m[1] + m[2]; display != "" {
			return `<span class="math display">` + display + "</span>"
		}
		return `<span class="math inline">` + m[3] + m[4] + "</span>"
	})
}
