// Package terminal shows verdicts to a person at a terminal.
package terminal

import (
	"fmt"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// Is reports whether file is a terminal.
func Is(file *os.File) bool {
	return term.IsTerminal(int(file.Fd()))
}

// A Style writes text for one destination, in colour if that can show it.
type Style struct {
	colour bool
	// columns is the width of a terminal, and else 0.
	columns int
}

// StyleFor returns the Style for file. It honours NO_COLOR.
func StyleFor(file *os.File) Style {
	columns, _, _ := term.GetSize(int(file.Fd()))
	return Style{columns: columns, colour: showsEscapes(file) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func (s Style) paint(code, text string) string {
	if !s.colour || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Good marks a success.
func (s Style) Good(text string) string { return s.paint("32", text) }

// Bad marks a failure.
func (s Style) Bad(text string) string { return s.paint("31", text) }

// Notable marks what is neither.
func (s Style) Notable(text string) string { return s.paint("33", text) }

// Strong marks a heading.
func (s Style) Strong(text string) string { return s.paint("1", text) }

// Faint marks what matters least.
func (s Style) Faint(text string) string { return s.paint("2", text) }

// Status colours a status by its meaning.
func (s Style) Status(status verdict.Status) string {
	switch {
	case status.Passed():
		return s.Good(string(status))
	case status == verdict.Skipped || status == verdict.Cancelled:
		return s.Faint(string(status))
	case status == verdict.Partial:
		return s.Notable(string(status))
	}
	return s.Bad(string(status))
}

// Plain spells out the control characters in a program's or a file's text, so that it cannot steer the terminal.
func Plain(text string) string {
	var plain strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			fmt.Fprintf(&plain, `\x%02x`, r)
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

// Time shows milliseconds with the precision that they deserve.
func Time(ms float64) string {
	switch {
	case ms < 10:
		return fmt.Sprintf("%.1f ms", ms)
	case ms < 1000:
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.2f s", ms/1000)
}

// Memory shows kibibytes as mebibytes.
func Memory(kb int64) string {
	return fmt.Sprintf("%.1f MiB", float64(kb)/1024)
}
