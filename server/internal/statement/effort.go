package statement

import (
	"html"
	"strings"
)

const (
	// maxEffort is about a hundred times that of a usual statement.
	maxEffort = 200_000
	// maxRepeated bounds what links add by using one definition many times, in bytes.
	maxRepeated = 8 << 20
)

// effort estimates, in nodes, what parsing would take. The parser cannot be stopped, and is quadratic in several ways.
func effort(source string) (total int) {
	var columns, delimiters, depth int
	for line := range strings.Lines(source) {
		if strings.TrimSpace(line) == "" {
			columns, delimiters = 0, 0
		}
		total += 1 + countAny(line, "*_~[]`$<>&|\\@:.")
		// Every row is padded to its table's width.
		columns = max(columns, strings.Count(line, "|"))
		// Every line is tried against each open list and quotation.
		depth = max(depth, len(line)-len(strings.TrimLeft(line, " \t>-+*.)0123456789")))
		// Every delimiter is tried against those before it in its paragraph.
		added := countAny(line, "*_~[]")
		delimiters += added
		// A link that is not closed is read to the end of its line.
		total += columns + depth/200 + added*delimiters/10_000 + strings.Count(line, "](")*len(line)/2000
	}
	return total + depth
}

func countAny(text, characters string) (count int) {
	for _, character := range characters {
		count += strings.Count(text, string(character))
	}
	return count
}

func unformatted(source string) string {
	return "<p>This statement has too much markup to be formatted. Move long tables and data to attachments.</p>\n" +
		"<pre>" + html.EscapeString(source) + "</pre>\n"
}
