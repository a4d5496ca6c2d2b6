// Package script is NoldOJ's language for scoring: assignments and branches over numbers.
//
//	if @status1 == AC and @time1 < 500; then @total_score = 100; else @total_score = 40; fi
//
// It has no loops, so a script always ends. The operators and, or and xor work on bits at the
// top level of an assignment, and on truth in a condition or inside parentheses.
package script

import (
	"fmt"
	"maps"
	"slices"
)

// The values of the status constants.
const (
	AC  = 1
	WA  = 2
	TLE = 3
	MLE = 4
)

// Variables holds values by name, without the "@". A name that is not there reads 0.
type Variables map[string]float64

// A Script is ready to run, any number of times at once.
type Script struct {
	body          statement
	reads, writes map[string]bool
}

// A Position counts lines and characters from 1.
type Position struct{ Line, Column int }

// An Error is a fault at one place in a script.
type Error struct {
	Position
	Problem string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Problem)
}

// Run changes the variables as the script says. Its error is an *Error.
func (s *Script) Run(variables Variables) error {
	m := machine{variables: variables}
	s.body(&m)
	if m.failure != nil {
		return m.failure
	}
	return nil
}

// Sets reports whether any branch of the script assigns the variable.
func (s *Script) Sets(name string) bool {
	return s.writes[name]
}

// Inputs lists, in alphabetical order, the variables that the script reads and never assigns.
func (s *Script) Inputs() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.reads)), s.Sets)
}
