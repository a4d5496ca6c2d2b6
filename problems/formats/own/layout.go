package own

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
)

// tests writes the tests, and puts in the manifest only what their places do not say.
func (w *writer) tests() {
	tests := w.p.Tests
	samplesGrouped := slices.ContainsFunc(w.p.Groups, func(g problems.Group) bool { return g.Name == samplePrefix })
	for _, test := range tests {
		name := portable(test.Name)
		// A folder would put an ungrouped test in a group.
		if test.Group == "" && (samplesGrouped || !isSample(name)) {
			name = strings.ReplaceAll(name, "/", "-")
		}
		w.names[test.Name] = w.testFiles(name, test)
	}

	common := problems.Stdin
	if len(tests) > 0 && !slices.ContainsFunc(tests, func(t problems.Test) bool { return t.Style != tests[0].Style }) {
		common = tests[0].Style
	}
	if common != problems.Stdin {
		w.m.Style = spell(common, styles)
	}
	var folders []string
	entries := map[string][]Test{}
	for _, test := range tests {
		entry := w.entry(test, common)
		folder := folderOf(entry.Name)
		if entries[folder] == nil {
			folders = append(folders, folder)
		}
		entries[folder] = append(entries[folder], entry)
	}
	for _, folder := range folders {
		w.m.Tests = append(w.m.Tests, condense(folder, entries[folder])...)
	}
}

// testFiles writes a test, and returns the name that it will be read with.
func (w *writer) testFiles(name string, test problems.Test) string {
	place := func(name string) string {
		if isSample(name) {
			return samplesDir + strings.TrimPrefix(name, samplePrefix)
		}
		return path.Join(testsDir, name)
	}
	if test.Style == problems.Unittest {
		if suite := place(path.Join(folderOf(name), test.Suite)); !w.taken[suite] {
			w.taken[suite] = true
			w.file(suite, test.Input)
		}
		return name
	}
	name = w.unique(name, ".in")
	if test.Input != nil || w.p.Kind != problems.SubmitAnswer {
		w.file(place(name)+".in", test.Input)
	}
	if test.Expected != nil || w.p.Kind != problems.Interactive {
		w.file(place(name)+".out", test.Expected)
	}
	return name
}

func (w *writer) entry(test problems.Test, common problems.Style) Test {
	entry := Test{Name: w.names[test.Name], Points: test.Points, Limits: limitsOf(test.Limits), Compare: (*Compare)(test.Compare)}
	if test.Style != common {
		entry.Style = spell(test.Style, styles)
	}
	if test.Visible != isSample(entry.Name) {
		entry.Visible = &test.Visible
	}
	return entry
}

// condense drops the entries of a folder that say nothing, and makes one pattern of them if all say the same.
func condense(folder string, entries []Test) []Test {
	like := func(a, b Test) bool {
		a.Name = b.Name
		return reflect.DeepEqual(a, b)
	}
	if len(entries) > 1 && !slices.ContainsFunc(entries, func(e Test) bool { return !like(e, entries[0]) }) {
		entries = entries[:1]
		entries[0].Name = path.Join(folder, "*")
	}
	return slices.DeleteFunc(entries, func(e Test) bool { return like(e, Test{}) })
}

func (w *writer) groups() {
	members, known := map[string][]string{}, map[string]bool{}
	for _, test := range w.p.Tests {
		members[test.Group] = append(members[test.Group], w.names[test.Name])
	}
	for _, g := range w.p.Groups {
		known[g.Name] = true
	}
	for _, g := range w.p.Groups {
		entry := Group{Name: g.Name, Needs: g.Needs, Unscored: g.Unscored, Scoring: scoringOf(g.Scoring)}
		// Lying in the group's folder is enough, unless that would bring in groups that the problem lacks.
		implied := true
		for above := folderOf(g.Name); above != ""; above = folderOf(above) {
			implied = implied && known[above]
		}
		for _, name := range members[g.Name] {
			if !implied || folderOf(name) != g.Name {
				entry.Tests = append(entry.Tests, name)
			}
		}
		if above := folderOf(g.Name); g.Parent != above {
			entry.Parent = &g.Parent
		}
		w.m.Groups = append(w.m.Groups, entry)
	}
}
