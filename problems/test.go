package problems

import "github.com/tryout-judge/tryout/sandbox"

// A Test is one input with the output expected for it.
type Test struct {
	Name     string
	Group    string // the name of its Group; empty for none
	Style    Style
	Input    *sandbox.Blob
	Expected *sandbox.Blob
	// Suite and Method name the file and the "Class.method" that a test of the Unittest style runs.
	Suite, Method string
	// Visible tests are shown to students in full.
	Visible bool
	// Points is the test's weight; nil where the problem gives none.
	Points  *float64
	Limits  Limits
	Compare *Compare // nil for the problem's
}

// Style says what a test's input is.
type Style string

// The styles of test.
const (
	// Stdin is text for the program to read.
	Stdin Style = ""
	// Arguments are bound to the student's function, and its result is printed.
	Arguments Style = "arguments"
	// Code runs after the solution, in the same namespace.
	Code Style = "code"
	// Function is Code if the input calls something that prints or that the solution defines, else Arguments.
	Function Style = "function"
	// Auto is Function or Stdin. The judge decides once for all such tests, from their inputs and the solution.
	Auto Style = "auto"
	// Unittest input is a whole unittest file. A program can read it, so its methods are all visible or all hidden.
	Unittest Style = "unittest"
)

// CompareFor returns how a test's output is compared: its own way, or else the problem's.
func (p *Problem) CompareFor(test Test) Compare {
	if test.Compare != nil {
		return *test.Compare
	}
	return p.Compare
}
