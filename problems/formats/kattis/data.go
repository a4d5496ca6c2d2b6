package kattis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

// settings is a group's testdata.yaml or test_group.yaml, or a test's own YAML file.
type settings struct {
	Flags        pack.Words `yaml:"output_validator_flags"`
	Args         pack.Words `yaml:"output_validator_args"`
	ProgramArgs  pack.Words `yaml:"args"`
	FullFeedback *bool      `yaml:"full_feedback"`

	OnReject    string     `yaml:"on_reject"`
	Grading     string     `yaml:"grading"`
	GraderFlags pack.Words `yaml:"grader_flags"`
	AcceptScore *float64   `yaml:"accept_score"`
	RejectScore *float64   `yaml:"reject_score"`

	// These are not inherited.
	Range       pack.Words `yaml:"range"`
	MaxScore    string     `yaml:"max_score"`
	Aggregation string     `yaml:"score_aggregation"`
	RequirePass pack.Words `yaml:"require_pass"`
	Scoring     any        `yaml:"scoring"`

	Rest pack.Rest `yaml:",inline"`
}

func groupFile(dir pack.Node) pack.Node { return dir.Get("test_group.yaml", "testdata.yaml") }

// settings reads a file's settings on top of those that it inherits.
func (r *reader) settings(file pack.Node, parent settings) settings {
	var s settings
	file.YAML(r.expand(file.Text()), &s)
	file.WarnUnread(s.Rest, "input_validator_flags input_validator_args input_visualizer_args output_visualizer_args hint description")
	switch {
	case len(s.ProgramArgs) > 0:
		file.Refuse("command-line arguments for solutions")
	case s.Grading == "custom":
		file.Refuse("a custom grader")
	case s.Scoring != nil:
		file.Refuse("the scoring key of an early draft of the format")
	}
	s.Flags = firstGiven(s.Args, s.Flags, parent.Flags)
	s.GraderFlags = firstGiven(s.GraderFlags, parent.GraderFlags)
	s.FullFeedback, s.OnReject = cmp.Or(s.FullFeedback, parent.FullFeedback), cmp.Or(s.OnReject, parent.OnReject)
	s.AcceptScore, s.RejectScore = cmp.Or(s.AcceptScore, parent.AcceptScore), cmp.Or(s.RejectScore, parent.RejectScore)
	return s
}

func firstGiven(lists ...pack.Words) pack.Words {
	for _, list := range lists {
		if list != nil {
			return list
		}
	}
	return nil
}

// A walker reads data/. Drafts of the new format may still grade in the legacy way.
type walker struct {
	*reader
	top           pack.Node
	legacyGrading bool
}

func (r *reader) data() {
	w := walker{r, r.root.Get("data"), r.legacy}
	secret := w.top.Get("secret")
	for _, dir := range append([]pack.Node{w.top, secret}, secret.Children()...) {
		if s := r.settings(groupFile(dir), settings{}); s.OnReject != "" || s.GraderFlags != nil || s.AcceptScore != nil {
			w.legacyGrading = true
		}
	}
	s := r.settings(groupFile(w.top), settings{})
	r.p.Compare = r.compare(s)
	if w.legacyGrading {
		r.p.Scoring = w.legacyScoring(groupFile(w.top), s)
	}
	if sample := w.top.Get("sample"); w.group(sample, "sample", "", s) {
		r.p.Groups[0].Unscored = slices.Contains(s.GraderFlags, "ignore_sample") || !w.legacyGrading && r.is("scoring")
	}
	if !w.group(secret, "secret", "", s) {
		secret.Failf("has no tests: add them, or run the script that generates them")
	}
	r.shareCompare()
}

// group reads a folder as a group, and reports whether it had tests to make one.
func (w walker) group(dir pack.Node, name, parent string, inherited settings) bool {
	p, s := w.p, w.settings(groupFile(dir), inherited)
	at, tests := len(p.Groups), len(p.Tests)
	p.Groups = append(p.Groups, problems.Group{Name: name, Parent: parent})
	if w.folder(dir, name, name, s); len(p.Tests) == tests {
		p.Groups = p.Groups[:at]
		return false
	}
	if w.legacyGrading {
		p.Groups[at].Scoring = w.legacyScoring(groupFile(dir), s)
	} else if w.is("scoring") && name != "sample" {
		w.scoring(groupFile(dir), s, &p.Groups[at], len(p.Groups) > at+1)
	}
	return true
}

// folder reads tests and folders together, in lexicographic order.
func (w walker) folder(dir pack.Node, name, group string, s settings) {
	children := slices.Clone(dir.Children())
	key := func(n pack.Node) string {
		if n.IsDir() {
			return n.Name()
		}
		return n.Stem()
	}
	slices.SortStableFunc(children, func(a, b pack.Node) int { return strings.Compare(key(a), key(b)) })
	for _, child := range children {
		inner := name + "/" + key(child)
		switch {
		case child.IsDir() && child.Ext() == ".files":
			child.Refuse("input files for a single test")
		case child.IsDir() && (w.legacyGrading || groupFile(child).Exists()):
			w.group(child, inner, group, s)
		case child.IsDir():
			w.folder(child, inner, group, s)
		case child.Ext() == ".in":
			w.test(child, inner, group, s)
		case child.Ext() == ".ans" && !dir.Get(child.Stem()+".interaction").Exists():
			pack.Pair{Input: dir.Get(child.Stem() + ".in"), Output: child}.NeedInput()
		case child.Ext() == "":
			child.Usable() // it may be a link to a group that is not there
		}
	}
}

func (w walker) test(input pack.Node, name, group string, s settings) {
	dir := input.Parent()
	s = w.settings(dir.Get(input.Stem()+".yaml"), s)
	pair := pack.Pair{Name: name, Input: input, Output: dir.Get(input.Stem() + ".ans")}
	if w.p.Kind != problems.Interactive {
		pair.NeedOutput()
	}
	test := pair.Test()
	test.Group, test.Compare = group, new(w.compare(s))
	test.Visible = *cmp.Or(s.FullFeedback, new(strings.HasPrefix(name, "sample/")))
	if w.legacyGrading && w.is("scoring") {
		test.Points = cmp.Or(s.AcceptScore, new(1.0))
	}
	w.p.Tests = append(w.p.Tests, test)
}

func (r *reader) compare(s settings) problems.Compare {
	c := problems.Compare{Flags: slices.Concat(r.Flags, s.Flags)}
	if r.p.Checker == nil && r.p.Interactor == nil {
		c.Mode = check.Kattis
	}
	return c
}

// shareCompare leaves a comparison only on the tests whose flags differ from the problem's.
func (r *reader) shareCompare() {
	for i, test := range r.p.Tests {
		if slices.Equal(test.Compare.Flags, r.p.Compare.Flags) {
			r.p.Tests[i].Compare = nil
		}
	}
}
