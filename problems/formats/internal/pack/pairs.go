package pack

import (
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
)

// A Pair is the two files of one test. Either may be missing.
type Pair struct {
	Name          string
	Input, Output Node
}

// IsHalf reports whether a file is named as the input or the expected output of a test.
// What compilers and build tools leave under such names is none, unless it has a partner.
func IsHalf(n Node) bool {
	switch strings.ToLower(n.Name()) {
	case "a.out":
		return n.Parent().Get("a.in").Exists()
	case "manifest.in", "makefile.in", "requirements.in":
		return n.Parent().Get(n.Stem()+".out", n.Stem()+".ans").Exists()
	}
	return n.IsFile() && slices.Contains([]string{".in", ".out", ".ans"}, n.Ext())
}

// IsInput reports whether a file is named as the input of a test.
func IsInput(n Node) bool { return n.Ext() == ".in" && IsHalf(n) }

// Pairs matches each NAME.in of a folder with NAME.out or NAME.ans, in natural order of NAME.
func (n Node) Pairs() []Pair {
	var pairs []Pair
	seen := map[Node]bool{}
	for _, half := range n.Children() {
		if !IsHalf(half) || seen[half] {
			continue
		}
		name := half.Stem()
		pair := Pair{name, n.Get(name + ".in"), n.Get(name+".out", name+".ans")}
		if other := n.Get(name + ".ans"); other.Exists() && other != pair.Output {
			pair.Output.Failf("and %s are both the expected output of one test: remove one", other.Name())
		}
		if half != pair.Input && half != pair.Output || seen[pair.Input] || seen[pair.Output] {
			half.Failf("differs from another test's file only in letter case: rename one")
		}
		seen[pair.Input], seen[pair.Output] = true, true
		pairs = append(pairs, pair)
	}
	slices.SortFunc(pairs, func(a, b Pair) int { return Natural(a.Name, b.Name) })
	return pairs
}

// NeedInput records a fault if the input is missing.
func (p Pair) NeedInput() {
	if !p.Input.Exists() {
		p.Output.Failf("has no input: add %s, or remove the test", p.Input.Name())
	}
}

// NeedOutput records a fault if the expected output is missing.
func (p Pair) NeedOutput() {
	if !p.Output.Exists() {
		p.Input.Failf("has no expected output: add %s, or remove the test", p.Output.Name())
	}
}

// Test makes a test of whichever halves exist.
func (p Pair) Test() problems.Test {
	test := problems.Test{Name: p.Name}
	if p.Input.Exists() {
		test.Input = p.Input.Data()
	}
	if p.Output.Exists() {
		test.Expected = p.Output.Data()
	}
	return test
}

// Whole makes a test of a pair that must have both halves.
func (p Pair) Whole() problems.Test {
	p.NeedInput()
	p.NeedOutput()
	return p.Test()
}
