package problems

import (
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// A Solution is a program that the author has labelled with the verdict it should get.
type Solution struct {
	Path     string // within the package
	Language string // a language ID, or the name of a language that Tryout does not ship
	Files    []sandbox.File
	Label    Label
}

// A Label is a promise about the statuses of a solution's cases. Skipped cases are left out of it.
type Label struct {
	Name string
	// Allowed lists the statuses that any case may have.
	Allowed []verdict.Status
	// Required lists statuses of which some case must have one. Empty requires none.
	Required []verdict.Status
	// PartialScore requires a score above zero and below the maximum.
	PartialScore bool
	// Also holds what more is promised, of the score or of some of the tests.
	Also []Promise
}

// A Promise narrows a Label. An empty field promises nothing.
type Promise struct {
	// Within names the tests, groups or folders of tests that it is about. Empty means the whole problem.
	Within            []string
	Allowed, Required []verdict.Status
	// Score holds the least and the most that each of those may score.
	Score []float64
}

// Covers reports whether the promise is about a test.
func (p Promise) Covers(test string) bool {
	return len(p.Within) == 0 || slices.ContainsFunc(p.Within, func(name string) bool { return strings.HasPrefix(test+"/", name+"/") })
}
