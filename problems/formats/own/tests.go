package own

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/internal/unittest"
	"github.com/tryout-judge/tryout/sandbox"
)

// samplePrefix starts the name of every test in samples/.
const samplePrefix = "sample"

func isSample(name string) bool { return strings.HasPrefix(name, samplePrefix+"/") }

func (r *reader) tests() {
	borrowed := r.p.Tests
	r.p.Tests = nil
	r.folder(r.root.Get(samplesDir), samplePrefix, true)
	r.p.Tests = append(r.p.Tests, borrowed...)
	if !r.borrowed && !HasTestsFolder(r.root) {
		r.p.Tests = append(r.p.Tests, r.pairs(r.root)...)
	} else if r.root.Has(pack.IsInput) {
		r.root.Warnf("has .in files that are ignored: move them into %s/", testsDir)
	}
	r.folder(r.root.Get(testsDir), "", false)
	r.inline()

	if style := choose(r, "style", r.m.Style, styles); r.m.Style != "" {
		for i := range r.p.Tests {
			setStyle(&r.p.Tests[i], style)
		}
	}
	index := r.index()
	for i, entry := range r.m.Tests {
		key := fmt.Sprint("test.", i)
		for _, at := range index.match(key+".name", entry.Name) {
			r.apply(key, entry, &r.p.Tests[at])
		}
	}
	r.reorder(index)
}

func (r *reader) folder(dir pack.Node, prefix string, visible bool) {
	methods, helpers := unittest.Read(dir, r.p)
	for _, helper := range helpers {
		helper.Failf("is imported by a suite: move it to %s/, where every run can read it, or into the suite if it holds answers", filesDir)
	}
	for _, test := range append(r.pairs(dir), methods...) {
		test.Name, test.Visible = path.Join(prefix, test.Name), visible
		r.p.Tests = append(r.p.Tests, test)
	}
	for _, child := range dir.Children() {
		if child.IsDir() {
			r.folder(child, path.Join(prefix, child.Name()), visible)
		} else if child.Usable() && !r.borrowed && !pack.IsHalf(child) && child.Ext() != ".md" && child.Ext() != ".py" {
			child.Warnf("is ignored: a test is NAME.in with NAME.out, or NAME_test.py")
		}
	}
}

func (r *reader) pairs(dir pack.Node) []problems.Test {
	var tests []problems.Test
	for _, pair := range dir.Pairs() {
		if r.p.Kind != problems.SubmitAnswer {
			pair.NeedInput()
		}
		if r.p.Kind != problems.Interactive {
			pair.NeedOutput()
		}
		tests = append(tests, pair.Test())
	}
	return tests
}

// inline adds the tests that are written in the manifest, numbering those that have no name.
func (r *reader) inline() {
	taken := map[string]bool{}
	for _, test := range r.p.Tests {
		taken[test.Name] = true
	}
	next := 1
	for i := range r.m.Tests {
		entry, key := &r.m.Tests[i], fmt.Sprint("test.", i)
		if entry.Input == nil && entry.Output == nil {
			continue
		}
		for ; entry.Name == ""; next++ {
			if name := strconv.Itoa(next); !taken[name] {
				entry.Name = name
			}
		}
		if taken[entry.Name] {
			r.failAt(key+".name", "there is already a test named %q: rename one", entry.Name)
		}
		if entry.Output == nil && r.p.Kind != problems.Interactive {
			r.failAt(key, `the test has no expected output: add output = "..."`)
		}
		taken[entry.Name] = true
		r.p.Tests = append(r.p.Tests, problems.Test{
			Name: entry.Name, Input: lines(entry.Input), Expected: lines(entry.Output), Visible: isSample(entry.Name),
		})
	}
}

// lines ends text with the line break that a file would have.
func lines(text *string) *sandbox.Blob {
	if text == nil || *text == "" {
		return nil
	}
	return pack.Inline(strings.TrimSuffix(*text, "\n") + "\n")
}

func (r *reader) apply(key string, entry Test, test *problems.Test) {
	if entry.Style != "" {
		setStyle(test, choose(r, key+".style", entry.Style, styles))
	}
	if entry.Visible != nil {
		test.Visible = *entry.Visible
	}
	if entry.Compare != nil {
		test.Compare = r.compare(key+".compare", entry.Compare)
	}
	test.Points = cmp.Or(entry.Points, test.Points)
	test.Limits = r.limits(key, entry.Limits, test.Limits)
}

func setStyle(test *problems.Test, style problems.Style) {
	if test.Style != problems.Unittest {
		test.Style = style
	}
}

func (r *reader) reorder(index testIndex) {
	rank := map[string]int{}
	for _, pattern := range r.m.Order {
		for _, at := range index.match("order", pattern) {
			if name := r.p.Tests[at].Name; rank[name] == 0 {
				rank[name] = len(rank) - len(r.p.Tests) // below the zero of the tests not listed
			}
		}
	}
	slices.SortStableFunc(r.p.Tests, func(a, b problems.Test) int { return cmp.Compare(rank[a.Name], rank[b.Name]) })
}
