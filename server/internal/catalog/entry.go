package catalog

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// An Entry is a problem's record at one moment.
type Entry struct {
	ID       string
	Title    string
	Revision int
	Rules    api.Rules

	state    api.ProblemState
	owner    string
	teachers []string
	course   string // of a learning platform, if it was written inside one
	content  *content

	// The rest is for a problem from the checkout.
	path, fingerprint string
	missing           bool
	fault             string // why its latest files were not taken
}

// content is a revision, once it has been read.
type content struct {
	mu      sync.Mutex
	problem *problems.Problem
}

func (e Entry) exists() bool { return e.Revision > 0 }

// TaughtBy reports whether the caller may see the problem's hidden parts and submissions, and change it.
func (e Entry) TaughtBy(caller auth.Caller) bool {
	return e.ownedBy(caller) || caller.Is(api.RoleTeacher) && slices.Contains(e.teachers, caller.ID)
}

func (e Entry) ownedBy(caller auth.Caller) bool {
	return caller.Is(api.RoleAdmin) || caller.Is(api.RoleTeacher) && caller.ID == e.owner
}

func (e Entry) listedFor(caller auth.Caller) bool {
	return e.exists() && (e.Published() && e.offeredTo(caller) || e.TaughtBy(caller))
}

// listedAs keeps a course in the order of its folders, since the IDs of its steps are little more than numbers.
func (e Entry) listedAs() string {
	_, beneath, _ := strings.Cut(e.path, "/")
	return cmp.Or(beneath, e.ID)
}

func (e Entry) summary(caller auth.Caller) api.ProblemSummary {
	summary := api.ProblemSummary{
		ID: e.ID, Title: e.Title, State: e.state, Revision: e.Revision, Rules: e.Rules, Editable: e.TaughtBy(caller),
	}
	if e.missing {
		summary.State = api.ProblemArchived
	}
	return summary
}

// mayRead refuses a student who may know of the problem but not yet read it.
func (e Entry) mayRead(caller auth.Caller) error {
	switch {
	case e.TaughtBy(caller):
	case e.Rules.RequireSignIn && !caller.SignedIn():
		return api.Unauthorized("sign_in_required", "Sign in to work on this problem.")
	case e.Rules.OpensAt != nil && time.Now().Before(*e.Rules.OpensAt):
		return api.Forbidden("not_open", "This problem opens at %s.", e.Rules.OpensAt.Format(time.RFC1123))
	}
	return nil
}

// ForSolving returns the problem for the judge, if the caller may run a solution in this language on it.
func (c *Catalog) ForSolving(caller auth.Caller, e Entry, languageName string) (*problems.Problem, error) {
	if err := e.mayRead(caller); err != nil {
		return nil, err
	}
	allowed := e.Rules.Languages
	if l, err := c.options.Languages.Find(languageName); err == nil && len(allowed) > 0 && !slices.Contains(allowed, l.ID) {
		return nil, api.Invalid(judge.LanguageNotAllowed, "This problem does not take %s: use %s.", l.Name, strings.Join(allowed, ", "))
	}
	return c.Problem(e)
}

// Problem returns the entry's revision whole, with its hidden parts.
func (c *Catalog) Problem(e Entry) (*problems.Problem, error) {
	e.content.mu.Lock()
	defer e.content.mu.Unlock()
	if e.content.problem != nil {
		return e.content.problem, nil
	}
	p, err := formats.Read(os.DirFS(c.folder(e.ID, e.Revision)), e.ID)
	if err == nil {
		p, err = c.options.Calibrate(context.Background(), p)
	}
	if err != nil {
		return nil, fmt.Errorf("reading revision %d of problem %s: %w", e.Revision, e.ID, err)
	}
	e.content.problem = p
	return p, nil
}
