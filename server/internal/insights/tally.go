package insights

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// Key is a kind of mistake without the narrower cause that may follow a slash.
func Key(kind string) string {
	key, _, _ := strings.Cut(kind, "/")
	return key
}

// A tally counts the runs that had one key, in all and by cause.
type tally struct {
	runs   int
	causes map[string]int
}

type tallies map[string]*tally

// add counts one run, and returns its keys.
func (all tallies) add(kinds []string) (keys []string) {
	for _, kind := range slices.Compact(slices.Sorted(slices.Values(kinds))) {
		key, cause, _ := strings.Cut(kind, "/")
		if all[key] == nil {
			all[key] = &tally{causes: map[string]int{}}
		}
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
			all[key].runs++
			all[key].causes[cause]++ // only one for a run, so that only one can have most
		}
	}
	return keys
}

var ruleCode = regexp.MustCompile(`^[A-Z]+\d+$`)

func (t *tally) kind(key string) api.MistakeKind {
	kind := api.MistakeKind{Key: key, Category: api.CategoryFailure}
	if ruleCode.MatchString(key) {
		kind.Category = api.CategoryLint
	}
	for cause, runs := range t.causes {
		if 2*runs > t.runs {
			kind.CauseID = cause
		}
	}
	return kind
}
