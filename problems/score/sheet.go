// Package score turns the outcomes of tests into a Verdict, by way of groups, dependencies and scoring scripts.
package score

import (
	"fmt"
	"slices"
	"sync"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// Validate finds what is wrong with a problem's groups, points and scoring scripts.
func Validate(p *problems.Problem) error {
	_, err := plant(p)
	return err
}

// Warnings points out scoring that is valid but can hardly be meant. It has none for what Validate refuses.
func Warnings(p *problems.Problem) (warnings []string) {
	t, err := plant(p)
	if err != nil {
		return nil
	}
	for _, n := range append(t.groups, t.root) {
		warnings = append(warnings, n.scriptWarnings()...)
		if n.forgotten() {
			warnings = append(warnings, fmt.Sprintf("%s is worth nothing: give it points, or points = 0 if that is meant", n))
		}
	}
	return warnings
}

// A Sheet scores one submission. It is safe for concurrent use.
type Sheet struct {
	mu    sync.Mutex
	tree  *tree
	cases []verdict.Case
}

// NewSheet starts an empty Sheet, or fails as Validate does.
func NewSheet(p *problems.Problem) (*Sheet, error) {
	t, err := plant(p)
	if err != nil {
		return nil, err
	}
	for _, test := range t.tests {
		test.outcome = outcome{status: verdict.Cancelled, rejected: true} // until it is recorded
	}
	return &Sheet{tree: t, cases: make([]verdict.Case, 0, len(t.tests))}, nil
}

// Order lists the indices of the problem's tests, with every group after those that it needs.
func (s *Sheet) Order() []int {
	return slices.Clone(s.tree.order)
}

// MaxScore is the best score that the problem reports.
func (s *Sheet) MaxScore() float64 {
	return rounded(s.tree.root.maximum())
}

// Skips reports whether what is recorded so far keeps a test from running. Once true, it stays true.
func (s *Sheet) Skips(test int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tree.tests[test].skipped()
}

func (n *node) skipped() bool {
	for group := n.parent; group != nil; group = group.parent {
		if group.stopped || slices.ContainsFunc(group.needs, func(needed *node) bool { return needed.spoiled }) {
			return true
		}
	}
	return false
}

// Record takes every test once, in Order, and returns its case as the Verdict will have it.
// A test that ran ahead of the failure that skips it comes back SKIPPED, so the number of cores changes no score.
// Credit and points are a Judgement's; only a PARTIAL case has its credit read.
func (s *Sheet) Record(test int, c verdict.Case, credit float64, points *float64) verdict.Case {
	s.mu.Lock()
	defer s.mu.Unlock()
	leaf := s.tree.tests[test]
	if leaf.skipped() {
		c = verdict.Case{Name: c.Name, Group: c.Group, Hidden: c.Hidden, Status: verdict.Skipped}
	}
	leaf.outcome = leaf.assess(c, credit, points)
	c.Status, c.Score, c.MaxScore = leaf.outcome.status, rounded(leaf.outcome.score), rounded(leaf.worth)
	s.cases = append(s.cases, c)

	for n := leaf; n.parent != nil; n = n.parent {
		n.spoiled = n.spoiled || !c.Status.Passed()
		if n.recorded++; n.recorded < n.size {
			continue
		}
		if !n.isTest() {
			n.outcome = n.settle()
		}
		failed := n.outcome.rejected && n.outcome.status != verdict.Skipped
		n.parent.stopped = n.parent.stopped || failed && n.parent.StopOnFailure && !n.Unscored
	}
	return c
}

// assess scores one test.
func (n *node) assess(c verdict.Case, credit float64, points *float64) outcome {
	o := outcome{status: c.Status, timeMS: c.TimeMS, memoryKB: c.MemoryKB}
	switch {
	case c.Status == verdict.Skipped, c.Status == verdict.Cancelled:
		o.rejected = true
	case c.Status == verdict.SystemError:
		o.rejected, o.fault = true, fmt.Sprintf("%s: %s", n, c.Message)
	case !c.Status.Passed() && c.Status != verdict.Partial:
		o.rejected, o.score = true, n.parent.RejectPoints*n.scale
	case points != nil:
		o.score = *points * n.scale
		if o.share = shareOf(o.score, n.worth, verdict.Accepted); o.share == 1 {
			o.status = verdict.Accepted
		}
	case c.Status == verdict.Partial:
		o.score, o.share = n.worth*credit, credit
	default:
		o.score, o.share = n.worth, 1
	}
	if o.status.Passed() {
		o.passed = 1
	}
	return o
}

// Verdict sums up what is recorded. It is CANCELLED if some test is not. That and SE have no score.
func (s *Sheet) Verdict() verdict.Verdict {
	s.mu.Lock()
	defer s.mu.Unlock()
	whole := s.tree.root.settleAll()
	v := verdict.Verdict{
		Status: whole.status, Score: rounded(whole.score), MaxScore: s.MaxScore(), Message: whole.fault,
		Passed: whole.passed, Total: s.tree.root.size, TimeMS: whole.timeMS, MemoryKB: whole.memoryKB,
		Groups: []verdict.Group{}, Cases: slices.Clone(s.cases),
	}
	for _, n := range s.tree.groups {
		if o := n.outcome; n.size > 0 {
			v.Groups = append(v.Groups, verdict.Group{
				Name: n.Name, Parent: n.Parent, Status: o.status, Score: rounded(o.score), MaxScore: rounded(n.maximum()),
				Passed: o.passed, Total: n.size, TimeMS: o.timeMS, MemoryKB: o.memoryKB,
			})
		}
	}
	return v
}

// settleAll settles the groups that Record has not, because some of their tests are missing.
func (n *node) settleAll() outcome {
	for _, part := range n.parts {
		if !part.isTest() && part.recorded < part.size {
			part.outcome = part.settleAll()
		}
	}
	return n.settle()
}
