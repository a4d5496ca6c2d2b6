package glossary

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/local"
)

// maxMissing is the size from which a new entry takes the place of the rarest.
const maxMissing = 500

// A Queue counts the errors that have no card, in a file of stepik-grader's format.
type Queue struct {
	Path string
	mu   sync.Mutex
}

// A queued entry keeps the fields that only stepik-grader reads.
type queued struct {
	api.MissingCard
	fields map[string]any
}

// Add counts one more sight of each concept.
func (q *Queue) Add(concepts ...string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	entries, err := q.read()
	if err != nil {
		return err
	}
	for _, concept := range concepts {
		entries = count(entries, concept)
	}
	list := make([]map[string]any, len(entries))
	for i, e := range entries {
		e.fields["count"] = e.Count
		list[i] = e.fields
	}
	text, err := json.MarshalIndent(list, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(q.Path), 0o750)
	}
	if err != nil {
		return err
	}
	return local.Replace(q.Path, append(text, '\n'))
}

func count(entries []queued, concept string) []queued {
	if i := slices.IndexFunc(entries, func(e queued) bool { return e.Concept == concept }); i >= 0 {
		entries[i].Count++
		return entries
	}
	if len(entries) >= maxMissing {
		rarest := slices.MinFunc(entries, func(a, b queued) int { return cmp.Compare(a.Count, b.Count) })
		entries = slices.DeleteFunc(entries, func(e queued) bool { return e.Concept == rarest.Concept })
	}
	kind, today := "exception", time.Now().Format(time.DateOnly)
	if strings.Contains(concept, " ") {
		kind = "construct"
	}
	return append(entries, queued{
		api.MissingCard{Concept: concept, Count: 1, FirstSeen: today},
		map[string]any{"concept": concept, "kind": kind, "status": "new", "origin": "error", "first_seen": today},
	})
}

// read refuses a file that is no queue, so that Add never writes over one.
func (q *Queue) read() (entries []queued, err error) {
	list, err := readList(q.Path, "missing")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for i, text := range list {
		var e queued
		if json.Unmarshal(text, &e.MissingCard) != nil || json.Unmarshal(text, &e.fields) != nil || e.Concept == "" {
			return nil, fmt.Errorf("%s is no queue of missing cards: entry %d has no concept", q.Path, i+1)
		}
		seenIn, _ := e.fields["seen_in"].([]any)
		e.Count = max(e.Count, len(seenIn), 1)
		entries = append(entries, e)
	}
	return entries, err
}

// Missing lists what the queues hold and still has no card, most frequent first.
func (g *Glossary) Missing(queues ...*Queue) (api.MissingCards, error) {
	missing, place := []api.MissingCard{}, map[string]int{}
	for _, q := range queues {
		entries, err := q.read()
		if err != nil {
			return api.MissingCards{}, err
		}
		for _, e := range entries {
			short := symptom{class: e.Concept}.shortClass()
			if i, listed := place[e.Concept]; listed {
				missing[i].Count += e.Count
			} else if first(g.course, named(e.Concept, short)) == nil && first(g.own(), withID(short)) == nil {
				place[e.Concept], missing = len(missing), append(missing, e.MissingCard)
			}
		}
	}
	slices.SortFunc(missing, func(a, b api.MissingCard) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Concept, b.Concept))
	})
	return api.MissingCards{Missing: missing}, nil
}
