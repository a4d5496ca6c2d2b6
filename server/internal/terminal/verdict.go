package terminal

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// How much of a text is shown.
const (
	shownLines   = 15
	shownColumns = 160
)

// Summary is a solution's verdict in one line.
func (s Style) Summary(file string, v verdict.Verdict) string {
	line := s.Status(v.Status) + "  " + Plain(file)
	if len(v.Cases) > 0 {
		line += fmt.Sprintf("  %d/%d passed, score %s, %s, %s", v.Passed, v.Total, score(v.Score, v.MaxScore), Time(v.TimeMS), Memory(v.MemoryKB))
	}
	if v.Message != "" {
		line += "\n" + Plain(v.Message)
	}
	return line
}

func score(earned, most float64) string {
	points := func(value float64) string { return strconv.FormatFloat(math.Round(value*1000)/1000, 'f', -1, 64) }
	return points(earned) + "/" + points(most)
}

// Cases is a table of a verdict's cases, followed by one of its groups.
func (s Style) Cases(v verdict.Verdict) string {
	if len(v.Cases) == 0 {
		return ""
	}
	rows := [][]string{s.Heading("Test", "Status", "Time", "Memory", "Engine")}
	for _, c := range v.Cases {
		row := []string{Plain(c.Name), s.Status(c.Status)}
		if c.Engine != "" {
			row = append(row, Time(c.TimeMS), Memory(c.MemoryKB), s.Faint(string(c.Engine)))
		}
		rows = append(rows, row)
	}
	text := Table(rows) + "\n"
	if len(v.Groups) == 0 {
		return text
	}
	rows = [][]string{s.Heading("Group", "Status", "Score")}
	for _, g := range v.Groups {
		rows = append(rows, []string{Plain(g.Name), s.Status(g.Status), score(g.Score, g.MaxScore)})
	}
	return text + Table(rows) + "\n"
}

// Heading is the first row of a table.
func (s Style) Heading(cells ...string) []string {
	for i, cell := range cells {
		cells[i] = s.Faint(Plain(cell))
	}
	return cells
}

// FirstFailure explains a compile error, or the first case that went wrong.
func (s Style) FirstFailure(v verdict.Verdict) string {
	if v.Status == verdict.CompileError {
		return Plain(v.CompileOutput) + "\n"
	}
	i := firstFailed(v)
	if i < 0 {
		return ""
	}
	c := v.Cases[i]
	text := fmt.Sprintf("%s %s\n", s.Strong("Test "+Plain(c.Name)+":"), Plain(cmp.Or(strings.TrimSpace(c.Message), string(c.Status))))
	text += s.block("Input", c.Input)
	if diff := s.diff(c); diff != "" {
		text += diff
	} else {
		text += s.block("Expected", c.Expected) + s.block("Output", c.Stdout)
	}
	return text + s.block("Errors", c.Stderr) + s.block("Checker", c.JudgeMessage) + "\n"
}

// firstFailed is the index of the first case that went wrong, or -1.
func firstFailed(v verdict.Verdict) int {
	return slices.IndexFunc(v.Cases, func(c verdict.Case) bool {
		return !c.Status.Passed() && c.Status != verdict.Skipped && c.Status != verdict.Cancelled
	})
}

func (s Style) block(title, text string) string {
	if text == "" {
		return ""
	}
	var block strings.Builder
	block.WriteString(s.Faint("  "+title) + "\n")
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for _, line := range lines[:min(len(lines), shownLines)] {
		block.WriteString("    " + ansi.Truncate(Plain(line), shownColumns, "…") + "\n")
	}
	if len(lines) > shownLines {
		block.WriteString(s.Faint("    …") + "\n")
	}
	return block.String()
}
