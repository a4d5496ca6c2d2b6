package terminal

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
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
