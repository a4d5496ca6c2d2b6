package terminal

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/charmbracelet/x/ansi"

	"github.com/tryout-judge/tryout/problems/verdict"
)

const shownDiffLines = 40

// diff is a unified diff from a wrong answer's expected output to its own, or empty where that would not help.
func (s Style) diff(c verdict.Case) string {
	if c.Status != verdict.WrongAnswer || c.Expected == "" {
		return ""
	}
	// What comparisons ignore would bury the difference. If nothing else differs, it is the difference.
	diff := udiff.Unified("expected", "output", trimLines(c.Expected), trimLines(c.Stdout))
	if diff == "" {
		mark := strings.NewReplacer("\n", "⏎\n")
		diff = udiff.Unified("expected", "output", mark.Replace(c.Expected), mark.Replace(c.Stdout))
	}
	var text strings.Builder
	shown := 0
	for line := range strings.Lines(diff) {
		if shown++; shown > shownDiffLines {
			text.WriteString(s.Faint("  …") + "\n")
			break
		}
		line = ansi.Truncate(Plain(strings.TrimSuffix(line, "\n")), shownColumns, "…")
		switch line[0] {
		case '-':
			line = s.Good(line)
		case '+':
			line = s.Bad(line)
		case '@':
			line = s.Faint(line)
		}
		text.WriteString("  " + line + "\n")
	}
	return text.String()
}

func trimLines(text string) string {
	var trimmed strings.Builder
	for line := range strings.Lines(strings.TrimRight(text, " \t\r\n")) {
		trimmed.WriteString(strings.TrimRight(line, " \t\r\n") + "\n")
	}
	return trimmed.String()
}
