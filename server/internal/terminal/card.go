package terminal

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/tryout-judge/tryout/server/internal/api"
)

const (
	cardColumns = 96
	// shownFindings is how many of a file's findings are listed.
	shownFindings = 20
)

// Cards shows each card without its examples.
func (s Style) Cards(cards []api.Card) string {
	var text strings.Builder
	for _, c := range cards {
		body := strings.TrimSpace(strings.Join([]string{s.Strong(Plain(c.Title)), Plain(c.Summary), Plain(c.Advice)}, "\n"))
		for line := range strings.Lines(wrap(body, s.cardWidth()) + "\n") {
			text.WriteString(s.Notable("│ ") + line)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func (s Style) cardWidth() int {
	if s.columns > 2 {
		return min(cardColumns, s.columns-2)
	}
	return cardColumns
}

// wrap keeps "f-string" and "--lint" whole: the library would break a line at any hyphen.
func wrap(text string, columns int) string {
	const nonBreaking = "\u2011"
	return strings.ReplaceAll(ansi.Wrap(strings.ReplaceAll(text, "-", nonBreaking), columns, ""), nonBreaking, "-")
}

// WholeCard shows a card with its examples.
func (s Style) WholeCard(c api.Card) string {
	text := s.Cards([]api.Card{c}) + s.block("Wrong", c.Wrong) + s.block("Right", c.Right)
	for _, example := range c.Examples {
		text += s.block("Example", example)
	}
	return text + s.block("More", c.DocsURL)
}

// Findings lists one file's, and gives the reason for each rule once.
func (s Style) Findings(findings []api.LintFinding) string {
	var text strings.Builder
	explained := map[string]bool{}
	for _, f := range findings[:min(len(findings), shownFindings)] {
		fmt.Fprintf(&text, "%s:%d:%d: %s %s\n", Plain(f.File), f.Line, f.Column, s.Notable(f.Code), Plain(f.Title))
		if !explained[f.Code] {
			explained[f.Code] = true
			text.WriteString(s.Faint("    "+Plain(f.Reason)) + "\n")
		}
	}
	if len(findings) > shownFindings {
		text.WriteString(s.Faint("    …") + "\n")
	}
	return text.String()
}
