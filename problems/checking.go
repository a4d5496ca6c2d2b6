package problems

import (
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// Compare says how an output is held against the expected one.
type Compare struct {
	// Mode is one of package check's. Empty means the problem's checker if it has one, else the default comparison.
	Mode string
	// Absolute and Relative are the tolerances of real_number; nil for its defaults.
	Absolute, Relative *float64
	// Flags go to Kattis's default validator, or to a checker or interactor that speaks its protocol.
	Flags []string
}

// A Program is a checker or an interactor.
type Program struct {
	Language string
	Files    []sandbox.File
	Entry    string // the file to start from; empty to find it
	Protocol Protocol
	Time     time.Duration // zero for the default
	// RelativePoints means that a testlib program's points are a share of the test, as on Hydro, and not its score.
	RelativePoints bool
}

// Protocol is how a Program is called and how it answers.
type Protocol string

// The protocols of checkers and interactors.
const (
	// Script is check(stdin, stdout, answer) in Python or JavaScript, or a NoldOJ function body.
	Script  Protocol = ""
	Kattis  Protocol = "kattis"
	Testlib Protocol = "testlib"
)

// A CheckerExample is an output saved with the judgement that the checker must give it.
type CheckerExample struct {
	Name   string
	Test   string // the name of the test that it answers
	Output *sandbox.Blob
	Want   verdict.Status
}
