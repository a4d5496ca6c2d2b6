// Package problems is the one model of a problem. Every format is read into it, and the judge reads nothing else.
// A Problem is plain data that nobody changes once it is loaded.
package problems

import (
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// A Problem is a task with all that is needed to show and judge it.
type Problem struct {
	ID    string
	Title string
	// Statements holds Markdown by language code; "" is for a statement that names none.
	Statements map[string]string
	// Attachments are the public files. Statements link to them as attachments/NAME.
	Attachments []sandbox.File
	// Starters holds the code that a student begins with, by language ID.
	Starters map[string]string

	Kind Kind
	// InputFile and OutputFile, when set, are used in place of stdin and stdout.
	InputFile, OutputFile string
	// Function is what tests of the Arguments style call. Empty means the solution's first public function.
	Function string
	// SolutionName is the file name, such as "two_fer.py", under which unittest suites import the student's entry file.
	SolutionName string
	// Languages lists the IDs of the allowed languages. Empty allows all.
	Languages []string
	// Engine pins languages that have two engines to one of them.
	Engine verdict.Engine
	Limits Limits
	// Calibration, when set, says how to derive the time limit that Limits lacks.
	Calibration *Calibration
	// Rates multiply every test's limits, by language ID.
	Rates    map[string]Rate
	Supplied []Supplied

	Compare    Compare
	Checker    *Program
	Interactor *Program
	// ShowFeedback lets students read the checker's message on hidden tests too.
	ShowFeedback bool

	Tests   []Test
	Groups  []Group
	Scoring Scoring

	Solutions []Solution
	Examples  []CheckerExample
	// Warnings tell the author about files that were ignored and guesses that were made.
	Warnings []string
}

// Kind says what a student hands in and how it meets a test.
type Kind string

// The kinds of problem.
const (
	Batch        Kind = ""
	Interactive  Kind = "interactive"
	SubmitAnswer Kind = "submit_answer"
)

// Limits bound one test. A zero field leaves the choice to the problem, and then to the judge.
type Limits struct {
	Time   time.Duration // CPU time on the native engine
	Memory int64         // bytes
	Output int64         // bytes
}

// A Calibration derives a time limit from the slowest test of the solutions whose label allows only AC.
type Calibration struct {
	Multiplier float64
	// Resolution is what the limit is a whole multiple of, rounding up.
	Resolution time.Duration
}

// A Rate gives a language more or less of each limit. A zero field changes nothing.
type Rate struct {
	Time, Memory float64
}

// A Supplied file is in the work folder of every run, in place of any of the student's with that name.
// A source file among them is compiled with the student's.
type Supplied struct {
	sandbox.File
	// Language is the ID of the only language that gets the file. Empty means all.
	Language string
	// Driver makes this file the program's entry in place of the student's.
	Driver bool
}
