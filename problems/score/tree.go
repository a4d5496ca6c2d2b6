package score

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/score/script"
)

// A node is a test, a group or the whole problem.
type node struct {
	problems.Group     // a test has only Name and Points
	test           int // its index among the problem's tests, or -1
	number         int // what scripts call it
	parent         *node
	parts, needs   []*node
	size           int // how many tests it holds
	script         *script.Script

	// weight is the points that the problem gives it, directly or through its parts.
	weight float64
	// open counts its tests that wait for a share of the whole around it. It is 0 for a node that has a weight.
	open int
	// worth is its maximum score, and scale is what the points given inside it are multiplied by.
	worth, scale float64

	recorded int
	spoiled  bool // one of its tests has not passed
	stopped  bool // its remaining tests are skipped
	outcome  outcome
}

func (n *node) isTest() bool { return n.test >= 0 }

func (n *node) String() string {
	switch {
	case n.isTest():
		return "test " + n.Name
	case n.parent == nil:
		return "the problem"
	}
	return "group " + n.Name
}

// A tree is a problem's tests and groups, linked and weighed.
type tree struct {
	root          *node
	groups, tests []*node
	order         []int
}

func plant(p *problems.Problem) (*tree, error) {
	t := &tree{root: &node{Group: problems.Group{Scoring: p.Scoring}, test: -1}}
	byName, err := t.linkGroups(p.Groups)
	if err != nil {
		return nil, err
	}
	if err := findCycle(t.groups); err != nil {
		return nil, err
	}
	if err := t.linkTests(p.Tests, byName); err != nil {
		return nil, err
	}
	for _, n := range slices.Concat([]*node{t.root}, t.groups, t.tests) {
		if err := n.prepare(); err != nil {
			return nil, fmt.Errorf("%s: %w", n, err)
		}
	}
	t.root.weigh()
	t.root.allot(t.root.worthAsWhole(), 1)
	t.order = runningOrder(t.root)
	return t, nil
}

func (t *tree) linkGroups(groups []problems.Group) (map[string]*node, error) {
	byName := map[string]*node{"": t.root}
	for i, group := range groups {
		switch {
		case group.Name == "":
			return nil, errors.New("a group has no name")
		case byName[group.Name] != nil:
			return nil, fmt.Errorf("two groups are named %s", group.Name)
		}
		byName[group.Name] = &node{Group: group, test: -1, number: i + 1}
		t.groups = append(t.groups, byName[group.Name])
	}
	for _, n := range t.groups {
		if n.parent = byName[n.Parent]; n.parent == nil {
			return nil, fmt.Errorf("group %s lies in %q, which is not a group", n.Name, n.Parent)
		}
		for _, name := range n.Needs {
			if name == "" || byName[name] == nil {
				return nil, fmt.Errorf("group %s needs %q, which is not a group", n.Name, name)
			}
			n.needs = append(n.needs, byName[name])
		}
	}
	return byName, nil
}

// linkTests puts each group among its parent's parts where its first test is. An empty group is a part of nothing.
func (t *tree) linkTests(tests []problems.Test, byName map[string]*node) error {
	for i, test := range tests {
		leaf := &node{test: i, number: i + 1, parent: byName[test.Group]}
		if leaf.parent == nil {
			return fmt.Errorf("test %s lies in %q, which is not a group", test.Name, test.Group)
		}
		leaf.Name, leaf.Points = test.Name, test.Points
		t.tests = append(t.tests, leaf)
		for n := leaf; n != nil; n = n.parent {
			if n.size++; n.size == 1 && n.parent != nil {
				n.parent.parts = append(n.parent.parts, n)
			}
		}
	}
	return nil
}

// prepare checks a node's own settings and parses its script.
func (n *node) prepare() (err error) {
	scripted := strings.TrimSpace(n.Script) != ""
	switch {
	case n.Aggregate != "" && !slices.Contains(Aggregates(), n.Aggregate):
		return fmt.Errorf("unknown aggregate %q: choose one of %s", n.Aggregate, strings.Join(Aggregates(), ", "))
	case n.Aggregate == Custom && !scripted:
		return errors.New("the aggregate custom needs a scoring script")
	case n.Accept != problems.AcceptIfAll && n.Accept != problems.AcceptIfAny && n.Accept != problems.AcceptAlways:
		return fmt.Errorf("unknown rule of acceptance %q: choose any or always", n.Accept)
	case n.Points != nil && !(*n.Points >= 0 && *n.Points <= maxPoints):
		return fmt.Errorf("%g points is not between 0 and %g", *n.Points, maxPoints)
	case n.Best != nil && !(math.Abs(*n.Best) <= maxPoints), !(math.Abs(n.RejectPoints) <= maxPoints):
		return fmt.Errorf("a score is not a number up to %g", maxPoints)
	case n.size == 0 && n.parent != nil && n.Points != nil && *n.Points > 0:
		return errors.New("it is worth points but has no tests: add some, or remove the group")
	case !scripted:
		return nil
	}
	n.Aggregate = Custom
	if n.script, err = script.Parse(n.Script); err != nil {
		return fmt.Errorf("scoring script: %w", err)
	}
	return nil
}
