package hints

import (
	"regexp"
	"strings"
)

// maxQuoted is how many lines of the student's own program a hint may show. More is that program, rearranged.
const maxQuoted = 3

var (
	// codeLine matches a line that is code though no fence says so.
	codeLine = regexp.MustCompile(`^(?:` +
		`(?:def|class|for|while|if|elif|with|except) .*:|(?:else|try|finally):|` + // a Python block
		`(?:import [\w.]+|from [\w.]+ import \S.*|return (?:.*[^.?!])|#include.*)|` +
		`(?:(?:let|const|var) )?[\w.\[\]]+(?:, ?[\w.\[\]]+)*(?:: [\w\[\], |]+?)? ?[-+*/%]?= ?[^=].*[^.?!。？]|` + // an assignment
		`[\w.]+\(.*\);?|.*[{}]|.*(?:[=()]|<<|>>).*;` +
		`)$`)
	// answering matches what hands over a result that it has worked out, and so may be a short task's whole solution.
	answering = regexp.MustCompile(`\b(?:print|console\.log|printf|println|puts)\s*\((?:[^\n]*?[\w)\]] ?[-+*/%<>]+ ?[\w(]|[^\n)]*?\w[(\[][^)\]])|` +
		`\bcout\s*<<.*\w ?[-+*/%] ?\w|\breturn [^\n]*?(?:\w ?[-+*/%] ?\w|\w[(\[])`)
	// inspecting matches the advice to look at a value, which answers nothing.
	inspecting = regexp.MustCompile(`\bprint\((?:type|repr)\(\w+\)\)`)
	inline     = regexp.MustCompile("`([^`]+)`")
)

// solves reports whether a reply does the student's work: it brings two lines of code that are not in the facts,
// or one that gives the answer, or shows most of the program again. No rule can catch a solution told in words.
func solves(reply, code, facts string) bool {
	known, own := squeeze(facts), squeeze(code)
	fresh, quoted := 0, 0
	for _, line := range codeIn(inspecting.ReplaceAllString(reply, "")) {
		switch squeezed := squeeze(line); {
		case len(squeezed) < 2: // a brace
		case strings.Contains(own, squeezed):
			quoted++
		case strings.Contains(known, squeezed): // an output, or an error
		case answering.MatchString(line):
			return true
		default:
			fresh++
		}
	}
	return fresh >= 2 || fresh+quoted > maxQuoted
}

// codeIn lists a reply's lines of code, and the statements within its sentences. A bare name is not one.
func codeIn(reply string) (lines []string) {
	fenced := false
	for line := range strings.Lines(reply) {
		line = strings.TrimSpace(line)
		switch mark := strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"); {
		case mark && !strings.ContainsAny(strings.TrimLeft(line, "`~"), "`~"):
			fenced = !fenced
		case fenced || codeLine.MatchString(line):
			lines = append(lines, line)
		default:
			for _, span := range inline.FindAllStringSubmatch(line, -1) {
				if answering.MatchString(span[1]) || codeLine.MatchString(span[1]) && strings.Contains(span[1], " = ") {
					lines = append(lines, span[1])
				}
			}
			rest := inline.ReplaceAllString(line, "")
			if at := answering.FindStringIndex(rest); at != nil && strings.Contains(rest[at[0]:at[1]], "(") {
				lines = append(lines, rest[at[0]:at[1]])
			}
		}
	}
	return lines
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
