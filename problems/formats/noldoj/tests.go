// Package noldoj reads NoldOJ's test ZIP and its problem.json, keeping the way that NoldOJ scores:
// whatever a group's aggregator says, the group is all or nothing unless it has a script.
package noldoj

import (
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/score"
	"github.com/tryout-judge/tryout/problems/verdict"
)

const (
	scriptFile  = "script.txt"
	requireFile = "require.txt"
)

// IsTestZip reports whether a folder is surely a test ZIP's: it has a script or a dependency,
// or tests both in groups and outside them.
func IsTestZip(root pack.Node) bool {
	if root.Get(scriptFile).IsFile() && (root.Has(pack.IsInput) || HasGroups(root)) {
		return true
	}
	return slices.ContainsFunc(root.Children(), func(dir pack.Node) bool {
		return isGroup(dir) && (root.Has(pack.IsInput) || dir.Get(scriptFile, requireFile).IsFile())
	})
}

// HasGroups reports whether a folder holds folders of pairs, which may as well be problems of their own.
func HasGroups(root pack.Node) bool { return slices.ContainsFunc(root.Children(), isGroup) }

func isGroup(dir pack.Node) bool {
	return dir.Has(pack.IsInput) && !strings.EqualFold(dir.Name(), "samples")
}

// ReadTestZip fills in p. Each top folder is a group, and the tests outside them come last.
func ReadTestZip(root pack.Node, p *problems.Problem) {
	if checker := root.Get("checker.py", "checker.js", "checker.cpp"); checker.Exists() {
		checker.Failf("has no place in a NoldOJ test ZIP: to use it, move the tests and their folders into tests/")
	}
	p.Compare.Mode = check.TextStrict
	p.Scoring = scoring(score.Sum, root.Get(scriptFile).Text())
	for _, dir := range root.Children() {
		before := len(p.Tests)
		if addTests(root, dir, dir.Name(), p); len(p.Tests) > before {
			p.Groups = append(p.Groups, problems.Group{
				Name:    dir.Name(),
				Needs:   append([]string(nil), strings.Fields(dir.Get(requireFile).Text())...),
				Scoring: scoring(score.All, dir.Get(scriptFile).Text()),
			})
		}
	}
	for _, pair := range root.Pairs() {
		p.Tests = append(p.Tests, pair.Whole())
	}
	renumberScripts(root, p, nil)
}

func addTests(root, dir pack.Node, group string, p *problems.Problem) {
	if !dir.IsDir() {
		return
	}
	for _, pair := range dir.Pairs() {
		test := pair.Whole()
		test.Name, test.Group = dir.Rel(root)+"/"+test.Name, group
		test.Visible = strings.EqualFold(group, "samples")
		p.Tests = append(p.Tests, test)
	}
	for _, child := range dir.Children() {
		addTests(root, child, group, p)
	}
}

func scoring(aggregate, script string) problems.Scoring {
	if strings.TrimSpace(script) != "" {
		return problems.Scoring{Aggregate: score.Custom, Script: script}
	}
	return problems.Scoring{
		Aggregate:  aggregate,
		Precedence: []verdict.Status{verdict.MemoryLimitExceeded, verdict.TimeLimitExceeded, verdict.RuntimeError, verdict.WrongAnswer},
	}
}
