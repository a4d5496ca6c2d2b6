package own

import (
	"fmt"
	"path"

	"github.com/tryout-judge/tryout/problems"
)

// groups lists the declared groups in their order, and then one for each other folder that holds tests.
func (r *reader) groups() {
	p := r.p
	known := r.declaredGroups()
	samplesGrouped := known[samplePrefix]
	filled := map[string]bool{"": true}
	var fill func(name string)
	fill = func(name string) {
		if filled[name] {
			return
		}
		filled[name] = true
		fill(folderOf(name))
		if !known[name] {
			known[name] = true
			p.Groups = append(p.Groups, problems.Group{Name: name, Parent: folderOf(name)})
		}
	}
	for i := range p.Tests {
		if test := &p.Tests[i]; test.Group == "" && (samplesGrouped || !isSample(test.Name)) {
			test.Group = folderOf(test.Name)
			fill(test.Group)
		}
	}

	for i, g := range r.m.Groups {
		if g.Parent != nil {
			p.Groups[i].Parent = *g.Parent
		} else if known[folderOf(g.Name)] {
			p.Groups[i].Parent = folderOf(g.Name)
		}
		filled[p.Groups[i].Parent] = true
	}
	for i, g := range r.m.Groups {
		key := fmt.Sprint("group.", i)
		if !filled[g.Name] && len(g.Tests) == 0 {
			r.failAt(key, "group %q has no tests: put them in %s/%[1]s/, or list them with tests = [...]", g.Name, testsDir)
		}
		choose(r, key+".parent", p.Groups[i].Parent, known)
		for _, need := range g.Needs {
			choose(r, key+".needs", need, known)
		}
	}
}

// declaredGroups adds the manifest's groups, gives them the tests that they list, and returns their names.
func (r *reader) declaredGroups() map[string]bool {
	p, index, known := r.p, r.index(), map[string]bool{}
	for i, g := range r.m.Groups {
		key := fmt.Sprint("group.", i)
		if g.Name == "" || known[g.Name] {
			r.failAt(key+".name", "each group needs a name of its own")
		}
		known[g.Name] = true
		for _, pattern := range g.Tests {
			for _, at := range index.match(key+".tests", pattern) {
				if other := p.Tests[at].Group; other != "" && other != g.Name {
					r.failAt(key+".tests", "test %q is already in group %q: a test belongs to one group", p.Tests[at].Name, other)
				}
				p.Tests[at].Group = g.Name
			}
		}
		p.Groups = append(p.Groups, problems.Group{
			Name: g.Name, Needs: g.Needs, Unscored: g.Unscored, Scoring: r.scoring(key, g.Scoring),
		})
	}
	return known
}

// folderOf returns what comes before the last slash of a name.
func folderOf(name string) string {
	dir, _ := path.Split(name)
	return dir[:max(0, len(dir)-1)]
}
