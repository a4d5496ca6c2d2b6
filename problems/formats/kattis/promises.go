package kattis

import (
	"errors"
	"maps"
	"path"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

// A scoreRange is one score, or the least and the most.
type scoreRange []float64

// UnmarshalYAML takes either form.
func (s *scoreRange) UnmarshalYAML(node *yaml.Node) error {
	var score float64
	var ends []float64
	switch {
	case node.Decode(&score) == nil:
		ends = []float64{score, score}
	case node.Decode(&ends) != nil || len(ends) != 2 || ends[0] > ends[1]:
		return errors.New("a score is a number, or two such as [10, 40]")
	}
	*s = ends
	return nil
}

// promises reads what a rule says of the score, and of some of the tests. It warns of the keys that are left.
func (r *reader) promises(file pack.Node, whole rule) (promises []problems.Promise) {
	if whole.Score != nil {
		promises = append(promises, problems.Promise{Score: whole.Score})
	}
	unread := maps.Clone(whole.Rest)
	for _, pattern := range slices.Sorted(maps.Keys(whole.Rest)) {
		node, names := whole.Rest[pattern], r.matching(pattern)
		if names == nil || node.Kind != yaml.MappingNode {
			continue
		}
		var part rule
		file.Fail(node.Decode(&part))
		part.check(file, pattern)
		file.WarnUnread(part.Rest, "")
		delete(unread, pattern)
		promises = append(promises, problems.Promise{
			Within: names, Allowed: statuses(part.Permitted), Required: statuses(part.Required), Score: part.Score,
		})
	}
	file.WarnUnread(unread, "authors model_solution")
	return promises
}

// matching names the tests, and the folders of tests, that a pattern matches.
func (r *reader) matching(pattern string) []string {
	glob, found := compileGlob(pattern), map[string]bool{}
	for _, test := range r.p.Tests {
		for name := test.Name; name != "."; name = path.Dir(name) {
			if glob(name) {
				found[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}
