package polygon

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/score"
)

var pathPattern = regexp.MustCompile(`^[^%]*%(?:0\d)?d[^%]*$`)

func (r *reader) testset() {
	i := slices.IndexFunc(r.Judging.Testsets, func(set testset) bool { return set.Name == "tests" })
	if i < 0 {
		r.file.Failf(`has no testset named "tests"`)
		return
	}
	set := r.Judging.Testsets[i]
	for _, other := range r.Judging.Testsets {
		if other.Name != set.Name {
			r.file.Warnf("has the testset %q, which is ignored", other.Name)
		}
	}
	r.p.Limits = problems.Limits{Time: r.file.Seconds(set.TimeMS / 1000), Memory: r.file.Megabytes(set.MemoryBytes / (1 << 20))}
	weighted := slices.ContainsFunc(set.Tests, func(t test) bool { return t.Points != 0 })
	for n := 1; n <= max(set.Count, len(set.Tests)) && r.root.Err() == nil; n++ {
		var t test
		if n <= len(set.Tests) {
			t = set.Tests[n-1]
		}
		next := problems.Test{
			Name: strconv.Itoa(n), Group: t.Group, Visible: t.Sample,
			Input: r.testFile(set.InputPattern, n).Data(), Expected: r.testFile(set.AnswerPattern, n).Data(),
		}
		if weighted {
			next.Points = &t.Points
		}
		r.p.Tests = append(r.p.Tests, next)
	}
	r.groups(set)
}

func (r *reader) testFile(pattern string, n int) pack.Node {
	if !pathPattern.MatchString(pattern) {
		r.file.Failf("has the path pattern %q, where one such as tests/%%02d belongs", pattern)
		return r.file
	}
	file := r.root.Get(fmt.Sprintf(pattern, n))
	if !file.Exists() {
		file.Failf("is missing: download the full package (Linux or Windows), since a standard one has neither "+
			"the generated tests nor the answers%.0w", errors.ErrUnsupported)
	}
	return file
}

// groups lists the groups in the order of their first tests. One that has no tests is as good as passed.
func (r *reader) groups(set testset) {
	declared, used := map[string]group{}, map[string]bool{"": true}
	for _, g := range set.Groups {
		declared[g.Name] = g
	}
	for _, t := range r.p.Tests {
		if !used[t.Group] {
			used[t.Group] = true
			r.p.Groups = append(r.p.Groups, problems.Group{Name: t.Group})
		}
	}
	for i := range r.p.Groups {
		next := &r.p.Groups[i]
		g := declared[next.Name]
		switch cmp.Or(g.Policy, "each-test") {
		case "each-test":
		case "complete-group":
			next.Aggregate, next.StopOnFailure = score.MinScore, g.Feedback == "icpc"
			if g.Points != 0 {
				next.Points = &g.Points
			}
		default:
			r.file.Refuse("the points policy %q", g.Policy)
		}
		for _, need := range g.Needs {
			if used[need.Group] {
				next.Needs = append(next.Needs, need.Group)
			}
		}
	}
}
