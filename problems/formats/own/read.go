package own

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/internal/unittest"
)

// The folders of a problem.
const (
	samplesDir     = "samples"
	testsDir       = "tests"
	startersDir    = "starters"
	filesDir       = "files"
	attachmentsDir = "attachments"
	solutionsDir   = "solutions"
	examplesDir    = "checker-examples"
)

// HasManifest reports whether a folder declares itself a problem.
func HasManifest(root pack.Node) bool { return root.Get(ManifestName).Exists() }

// HasTestsFolder reports whether a folder has tests/ with tests in it.
func HasTestsFolder(root pack.Node) bool { return hasTests(root.Get(testsDir)) }

// HasTests reports whether a folder has tests in any place where this format keeps them.
func HasTests(root pack.Node) bool {
	return root.Has(pack.IsInput) || HasTestsFolder(root) || hasTests(root.Get(samplesDir))
}

func hasTests(dir pack.Node) bool {
	return dir.Has(pack.IsHalf) || dir.Has(unittest.HasTests) ||
		slices.ContainsFunc(dir.Children(), func(child pack.Node) bool { return child.IsDir() && hasTests(child) })
}

type reader struct {
	root  pack.Node
	m     *Manifest
	lines keyMap
	p     *problems.Problem
	// borrowed is set when another format supplies tests, so files that mean nothing to this one are expected.
	borrowed bool
}

// Read fills in p from a folder. What p already holds stays, unless the folder says otherwise.
func Read(root pack.Node, p *problems.Problem) {
	file := root.Get(ManifestName)
	data := []byte(file.Text())
	m, err := Parse(data)
	if bad, ok := errors.AsType[*SyntaxError](err); ok {
		file.Failf(":%d: %s", bad.Line, bad.Message)
		return
	}
	r := &reader{root, m, keyLines(data), p, len(p.Tests) > 0}
	p.Checker = r.program("checker", m.Checker)
	p.Interactor = r.program("interactor", m.Interactor)
	r.settings()
	r.statements()
	r.starters()
	r.supplied()
	r.tests()
	r.groups()
	r.solutions()
	r.examples()
	r.strays()
}

func (r *reader) settings() {
	m, p := r.m, r.p
	p.Title = cmp.Or(m.Title, p.Title)
	p.Kind = choose(r, "kind", m.Kind, kinds)
	if m.Kind == "" && p.Interactor != nil {
		p.Kind = problems.Interactive
	}
	p.Engine = choose(r, "engine", m.Engine, engines)
	p.Function, p.SolutionName = cmp.Or(m.Function, p.Function), cmp.Or(m.SolutionName, p.SolutionName)
	p.InputFile, p.OutputFile, p.ShowFeedback = m.InputFile, m.OutputFile, m.ShowFeedback
	p.Limits = r.limits("limits", m.Limits, p.Limits)
	p.Scoring = r.scoring("scoring", m.Scoring)
	if m.Compare != nil {
		p.Compare = *r.compare("compare", m.Compare)
	} else if p.Checker != nil {
		p.Compare = problems.Compare{}
	}
	if c := m.Calibration; c != nil && p.Limits.Time == 0 {
		resolution := cmp.Or(r.duration("calibration.resolution_ms", c.ResolutionMS), time.Second)
		p.Calibration = &problems.Calibration{Multiplier: c.Multiplier, Resolution: resolution}
	}
	for _, name := range m.Languages {
		p.Languages = append(p.Languages, r.language("languages", name))
	}
	for _, name := range sortedKeys(m.Rates) {
		pack.Put(&p.Rates, r.language("rates."+name, name), problems.Rate(m.Rates[name]))
	}
}
