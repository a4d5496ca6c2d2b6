package formats

import (
	"slices"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/exercism"
	"github.com/tryout-judge/tryout/problems/formats/hydro"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/kattis"
	"github.com/tryout-judge/tryout/problems/formats/noldoj"
	"github.com/tryout-judge/tryout/problems/formats/own"
	"github.com/tryout-judge/tryout/problems/formats/polygon"
	"github.com/tryout-judge/tryout/problems/formats/stepik"
)

// A format recognises a folder and fills in a Problem from it. Faults are recorded on the Node.
type format struct {
	is       func(pack.Node) bool
	read     func(pack.Node, *problems.Problem)
	evidence evidence
}

// evidence says how sure a format is of a folder that it recognises.
type evidence int

const (
	// ambiguous folders are one problem if asked for as one, and several if searched.
	ambiguous evidence = iota
	// inferred folders have files that are named as tests.
	inferred
	// declared folders have a file or a layout that says what they are.
	declared
)

// known lists the formats in the order that they are tried.
var known = []format{
	{own.HasManifest, readOwn, declared},
	{polygon.Is, polygon.Read, declared},
	{kattis.Is, kattis.Read, declared},
	{noldoj.IsExport, noldoj.ReadExport, declared},
	{hydro.Is, hydro.Read, declared},
	{own.HasTestsFolder, own.Read, inferred},
	{noldoj.IsTestZip, noldoj.ReadTestZip, inferred},
	{noldoj.HasGroups, noldoj.ReadTestZip, ambiguous},
	{own.HasTests, own.Read, inferred},
	{stepik.Is, stepik.Read, inferred},
	{exercism.Is, exercism.Read, inferred},
	{func(dir pack.Node) bool { return dir.Has(pack.IsHalf) }, own.Read, ambiguous}, // outputs alone, to say what is missing
}

// readOwn lets a problem.toml adjust tests that are in one of the formats with no settings of their own.
func readOwn(root pack.Node, p *problems.Problem) {
	switch {
	case own.HasTestsFolder(root) || root.Has(pack.IsInput):
	case stepik.Is(root):
		stepik.Read(root, p)
	case exercism.Is(root):
		exercism.Read(root, p)
	}
	own.Read(root, p)
}

// recognise returns the first format with at least that much evidence for a folder, or nil.
func recognise(dir pack.Node, least evidence) *format {
	if i := slices.IndexFunc(known, func(f format) bool { return f.evidence >= least && f.is(dir) }); i >= 0 {
		return &known[i]
	}
	return nil
}

// unwrap looks through folders that only wrap another, and returns the problem's folder and its format, or nil.
func unwrap(dir pack.Node) (pack.Node, *format) {
	f := recognise(dir, ambiguous)
	if f != nil && f.evidence == declared {
		return dir, f
	}
	if children := dir.Children(); len(children) == 1 && children[0].IsDir() {
		// Alone, tests/ and samples/ are parts of a problem, and wrap nothing.
		if inner := children[0]; f == nil || !own.HasTests(dir) || recognise(inner, declared) != nil {
			return unwrap(inner)
		}
	}
	if f != nil && f.evidence == ambiguous && holdsProblems(dir) {
		return dir, nil
	}
	return dir, f
}

// holdsProblems reports whether any folder directly within dir is more than bare tests.
func holdsProblems(dir pack.Node) bool {
	return slices.ContainsFunc(dir.Children(), func(child pack.Node) bool {
		return child.IsDir() && (recognise(child, declared) != nil || own.HasTestsFolder(child))
	})
}
