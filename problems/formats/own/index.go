package own

import (
	"fmt"
	"path"

	"github.com/tryout-judge/tryout/problems/suggest"
)

// A testIndex finds tests by name or pattern.
type testIndex struct {
	r      *reader
	byName map[string]int
}

func (r *reader) index() testIndex {
	byName := make(map[string]int, len(r.p.Tests))
	for i, test := range r.p.Tests {
		byName[test.Name] = i
	}
	return testIndex{r, byName}
}

// match returns the positions of the tests that a pattern selects. Selecting none is a fault at key.
func (x testIndex) match(key, pattern string) []int {
	if at, ok := x.byName[pattern]; ok {
		return []int{at}
	}
	if x.r.root.Err() != nil {
		return nil
	}
	var found []int
	for i, test := range x.r.p.Tests {
		if ok, _ := path.Match(pattern, test.Name); ok {
			found = append(found, i)
		}
	}
	if len(found) == 0 {
		hint := `a name is the path beneath tests/ without its extension, such as "easy/1"`
		if near, ok := suggest.Nearest(pattern, sortedKeys(x.byName)); ok {
			hint = fmt.Sprintf("did you mean %q?", near)
		}
		x.r.failAt(key, "no test matches %q: %s", pattern, hint)
	}
	return found
}
