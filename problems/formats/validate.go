package formats

import (
	"slices"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/score"
	"github.com/tryout-judge/tryout/sandbox"
)

// validate records what would stop the problem from being judged, whichever format it came from.
func validate(root pack.Node, p *problems.Problem) {
	if len(p.Tests) == 0 {
		root.Failf("has no tests: add a pair of files such as tests/1.in and tests/1.out")
	}
	for _, name := range []string{p.InputFile, p.OutputFile, p.SolutionName} {
		if name != "" {
			root.Fail(sandbox.CheckName(name))
		}
	}
	if c := p.Calibration; c != nil && !(c.Multiplier >= 1 && c.Multiplier <= maxRate) {
		root.Failf("has a time multiplier of %v: give one from 1 to %d", c.Multiplier, maxRate)
	}
	for id, rate := range p.Rates {
		if !(rate.Time >= 0 && rate.Time <= maxRate && rate.Memory >= 0 && rate.Memory <= maxRate) {
			root.Failf("has a rate for %s that is out of range: give one above 0 and up to %d", id, maxRate)
		}
	}
	if p.Checker != nil && p.Interactor == nil && !slices.ContainsFunc(p.Tests, func(test problems.Test) bool {
		return check.UsesProgram(p, p.CompareFor(test))
	}) {
		root.Warnf("has a checker that is never run, since a comparison is chosen: remove one or the other")
	}
	validateSupplied(root, p)
	validateTests(root, p)
	root.Fail(check.Validate(p))
	root.Fail(score.Validate(p))
}

const maxRate = 1000

func validateSupplied(root pack.Node, p *problems.Problem) {
	for _, id := range pack.LanguageIDs() {
		var files []sandbox.File
		for _, f := range p.Supplied {
			if f.Language == "" || f.Language == id {
				files = append(files, f.File)
			}
		}
		root.Fail(sandbox.CheckFiles(files))
	}
}

func validateTests(root pack.Node, p *problems.Problem) {
	names := make(map[string]bool, len(p.Tests))
	visible := map[*sandbox.Blob]bool{}
	for _, test := range p.Tests {
		if names[test.Name] {
			root.Failf("has two tests named %q: rename one", test.Name)
		}
		names[test.Name] = true
		if test.Style != problems.Unittest {
			continue
		}
		if was, ok := visible[test.Input]; ok && was != test.Visible {
			root.Failf("has both visible and hidden tests in %s, which a program can read whole: split it in two", test.Suite)
		}
		visible[test.Input] = test.Visible
	}
}
