package terminal

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/tryout-judge/tryout/server/internal/sheet"
)

// Table lines up rows of cells, which may hold colours and wide characters.
func Table(rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	var table strings.Builder
	for _, row := range rows {
		table.WriteString(line(widths, row))
	}
	return table.String()
}

func line(widths []int, row []string) string {
	var line strings.Builder
	for i, cell := range row {
		line.WriteString("  " + cell + strings.Repeat(" ", max(widths[i]-ansi.StringWidth(cell), 0)))
	}
	return strings.TrimRight(line.String(), " ") + "\n"
}

// Sheet lines up a table that was made for other programs.
func (s Style) Sheet(t sheet.Table) string {
	rows := [][]string{s.Heading(t.Header...)}
	for _, cells := range t.Rows {
		var row []string
		for _, cell := range cells {
			row = append(row, Plain(fmt.Sprint(cell)))
		}
		rows = append(rows, row)
	}
	return Table(rows)
}
