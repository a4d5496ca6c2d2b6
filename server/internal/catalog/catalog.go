// Package catalog keeps the server's problems, and says who may see and change each.
// Whatever its origin, a problem is stored as numbered folders in Tryout's own format that never change.
package catalog

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/text/collate"
	locale "golang.org/x/text/language"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// Options are what a Catalog works with.
type Options struct {
	DB        *store.DB
	Dir       datadir.Dir
	Signer    auth.Signer
	Languages *language.Catalog
	// Calibrate derives a time limit that a problem leaves to its solutions.
	Calibrate func(context.Context, *problems.Problem) (*problems.Problem, error)
	// Upload bounds what a teacher may send at once.
	Upload formats.Limits
	// Order lists the IDs that come first in lists.
	Order []string
	Log   *slog.Logger
}

// A Catalog holds every problem's record in memory, so that a run needs no database.
type Catalog struct {
	options Options
	locks   sync.Map // from an ID to the *sync.Mutex of its editors

	mu      sync.RWMutex
	entries map[string]Entry
}

// Open reads the records. A problem's files are read when it is first used.
func Open(options Options) (*Catalog, error) {
	entries, err := store.All(options.DB, func(e *Entry) []any {
		return []any{
			&e.ID, &e.Title, &e.state, store.JSON{Of: &e.Rules}, &e.Revision,
			&e.owner, store.JSON{Of: &e.teachers}, &e.path, &e.fingerprint, &e.missing, &e.course,
		}
	}, `SELECT id, title, state, rules, revision, coalesce(owner_id, ''), teachers, path, fingerprint, missing, course_id FROM problems`)
	c := &Catalog{options: options, entries: map[string]Entry{}}
	for _, entry := range entries {
		entry.content = &content{}
		c.entries[entry.ID] = entry
	}
	return c, err
}

// Languages returns the languages in force.
func (c *Catalog) Languages() *language.Catalog { return c.options.Languages }

// Entry returns a problem whoever asks, or the zero Entry. It is for work whose right was checked when it came.
func (c *Catalog) Entry(id string) Entry {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.entries[id]
}

func (c *Catalog) all() []Entry {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.Collect(maps.Values(c.entries))
}

// Find returns a problem that the caller may know of.
func (c *Catalog) Find(caller auth.Caller, id string) (Entry, error) {
	entry := c.Entry(id)
	if !entry.listedFor(caller) {
		return Entry{}, api.NotFound("problem_not_found", "There is no problem %.70q.", id)
	}
	return entry, nil
}

// Taught returns a problem of which the caller is a teacher.
func (c *Catalog) Taught(caller auth.Caller, id string) (Entry, error) {
	entry, err := c.Find(caller, id)
	if err == nil && !entry.TaughtBy(caller) {
		return Entry{}, api.Forbidden("forbidden", "Only this problem's teachers may do that. Ask its author to add you.")
	}
	return entry, err
}

// List returns the problems that the caller may know of, by their place in the checkout or else by ID, with 2 before 10.
func (c *Catalog) List(caller auth.Caller) []api.ProblemSummary {
	entries := slices.DeleteFunc(c.all(), func(e Entry) bool { return !e.listedFor(caller) })
	place := func(id string) int {
		if i := slices.Index(c.options.Order, id); i >= 0 {
			return i
		}
		return len(c.options.Order)
	}
	order := collate.New(locale.Und, collate.Numeric)
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(place(a.ID)-place(b.ID), order.CompareString(a.listedAs(), b.listedAs()), cmp.Compare(a.ID, b.ID))
	})
	list := make([]api.ProblemSummary, len(entries))
	for i, entry := range entries {
		list[i] = entry.summary(caller)
	}
	return list
}

// TaughtIDs lists the problems of which the caller is a teacher, in the order of List.
func (c *Catalog) TaughtIDs(caller auth.Caller) []string {
	ids := []string{}
	for _, problem := range c.List(caller) {
		if problem.Editable {
			ids = append(ids, problem.ID)
		}
	}
	return ids
}

// lock keeps other editors of one problem waiting.
func (c *Catalog) lock(id string) (unlock func()) {
	held, _ := c.locks.LoadOrStore(id, new(sync.Mutex))
	mu := held.(*sync.Mutex)
	mu.Lock()
	return mu.Unlock
}

// save stores an entry, with whatever else must go in the same transaction. The caller holds its lock.
func (c *Catalog) save(e Entry, also ...func(*store.Tx) error) error {
	err := c.options.DB.Write(func(tx *store.Tx) error {
		err := tx.Exec(`INSERT INTO problems (id, title, state, rules, revision, owner_id, teachers, path, fingerprint, missing, course_id)
			VALUES (?1, ?2, ?3, ?4, ?5, nullif(?6, ''), ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO UPDATE SET
			title = ?2, state = ?3, rules = ?4, revision = ?5, teachers = ?7, path = ?8, fingerprint = ?9, missing = ?10`,
			e.ID, e.Title, e.state, store.JSON{Of: e.Rules}, e.Revision,
			e.owner, store.JSON{Of: e.teachers}, e.path, e.fingerprint, e.missing, e.course)
		for i := 0; i < len(also) && err == nil; i++ {
			err = also[i](tx)
		}
		return err
	})
	if err == nil {
		c.remember(e)
	}
	return err
}

func (c *Catalog) remember(e Entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries[e.ID] = e
}

// The hash keeps apart IDs that a file system would take for the same name.
func (c *Catalog) folder(id string, revision int) string {
	hash := sha256.Sum256([]byte(id))
	return filepath.Join(c.options.Dir.Problems(), fmt.Sprintf("%.40s-%x", id, hash[:4]), strconv.Itoa(revision))
}
