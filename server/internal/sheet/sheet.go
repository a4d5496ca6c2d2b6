// Package sheet writes tables for other programs to show. Whatever a cell holds stays text there.
package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A Table holds cells that are numbers, booleans, text, or nil for none.
type Table struct {
	Header []string
	Rows   [][]any
}

// Write writes the table as "csv" or as "markdown".
func (t Table) Write(w io.Writer, format string) error {
	if format == "csv" {
		return csv.NewWriter(w).WriteAll(t.records(Text))
	}
	var text strings.Builder
	for i, record := range t.records(markdown) {
		text.WriteString("| " + strings.Join(record, " | ") + " |\n")
		if i == 0 {
			text.WriteString(strings.Repeat("|---", len(record)) + "|\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (t Table) records(escape func(string) string) [][]string {
	records := [][]string{t.Header}
	for _, row := range t.Rows {
		record := make([]string, len(row))
		for i, cell := range row {
			switch cell := cell.(type) {
			case nil:
			case float64:
				record[i] = strconv.FormatFloat(math.Round(cell*1e12)/1e12, 'f', -1, 64)
			case int, int64, bool:
				record[i] = fmt.Sprint(cell)
			default:
				record[i] = escape(strings.Map(printable, fmt.Sprint(cell)))
			}
		}
		records = append(records, record)
	}
	return records
}

// printable keeps a program's output from steering the terminal that a table is printed on.
func printable(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return unicode.ReplacementChar
	}
	return r
}

// A spreadsheet that splits at semicolons overlooks our quotes, and so starts a cell after one, and after a line break.
var formula = regexp.MustCompile(`(^|[;\n])([ "]*[=+\-@\t\r])`)

// Text keeps a spreadsheet from taking text for a formula.
func Text(text string) string {
	return formula.ReplaceAllString(text, "$1'$2")
}

// An underscore within a word marks nothing.
var markup = regexp.MustCompile("[\\\\`*\\[\\]<>|&~$]|\\b_+|_+\\b")

func markdown(text string) string {
	escaped := markup.ReplaceAllStringFunc(text, func(marks string) string { return strings.Repeat(`\`+marks[:1], len(marks)) })
	return strings.ReplaceAll(escaped, "\n", "<br>")
}
