package catalog

import (
	"reflect"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// Workspace returns a problem as its teachers see it.
func (c *Catalog) Workspace(caller auth.Caller, id string) (api.Workspace, error) {
	e, err := c.Taught(caller, id)
	if err != nil {
		return api.Workspace{}, err
	}
	return c.workspace(caller, e)
}

func (c *Catalog) workspace(caller auth.Caller, e Entry, warnings ...string) (w api.Workspace, err error) {
	w = api.Workspace{ProblemSummary: e.summary(caller), ReadOnly: e.path != "", Warnings: append([]string{}, warnings...)}
	// A problem that cannot be read must still open here, where it can be mended.
	if p, err := c.Problem(e); err != nil {
		w.Warnings = append(w.Warnings, err.Error())
	} else {
		w.Warnings = append(w.Warnings, p.Warnings...)
	}
	if e.fault != "" {
		w.Warnings = append(w.Warnings, "the checkout's latest files were not taken: "+e.fault)
	}
	slices.Sort(w.Warnings)
	w.Warnings = slices.Compact(w.Warnings)
	if w.Files, err = folder(c.folder(e.ID, e.Revision)).files(); err != nil {
		return w, err
	}
	w.Teachers, err = store.All(c.options.DB, auth.PersonFields,
		`SELECT `+auth.PersonColumns+` FROM users u WHERE id IN (SELECT value FROM json_each(?1)) ORDER BY id != ?2, username`,
		store.JSON{Of: append([]string{e.owner}, e.teachers...)}, e.owner)
	if err != nil {
		return w, err
	}
	if e.owner != "" {
		w.Owner, w.Teachers = &w.Teachers[0], w.Teachers[1:]
	}
	w.SystemErrors, err = store.Value[int](c.options.DB,
		`SELECT count(*) FROM submissions WHERE status = 'SE' AND problem_id = ? AND `+store.InReach, e.ID, caller.Course)
	return w, err
}

// alter lets a teacher change a problem while no one else does.
func (c *Catalog) alter(caller auth.Caller, id string, change func(Entry) error) (api.Workspace, error) {
	if _, err := c.Taught(caller, id); err != nil {
		return api.Workspace{}, err
	}
	defer c.lock(id)()
	e, err := c.Taught(caller, id)
	if err == nil {
		err = change(e)
	}
	if err != nil {
		return api.Workspace{}, err
	}
	return c.workspace(caller, c.Entry(id))
}

// Change publishes, withdraws or archives a problem, or sets its rules.
func (c *Catalog) Change(caller auth.Caller, id string, change api.ProblemChange) (api.Workspace, error) {
	return c.alter(caller, id, func(e Entry) (err error) {
		if change.PreviousRules != nil && !reflect.DeepEqual(normal(*change.PreviousRules), normal(e.Rules)) {
			return api.Conflict("edit_conflict", "Someone has changed the rules. Reload, and make your change again.")
		}
		if change.Rules != nil {
			if e.Rules, err = c.checkRules(normal(*change.Rules)); err != nil {
				return err
			}
		}
		if change.State != nil {
			e.state = *change.State
		}
		if !slices.Contains([]api.ProblemState{api.ProblemDraft, api.ProblemPublished, api.ProblemArchived}, e.state) {
			return api.Invalid("invalid_request", "A problem's state is draft, published or archived.")
		}
		return c.save(e)
	})
}

// normal gives rules that mean the same one form.
func normal(rules api.Rules) api.Rules {
	for _, moment := range []**time.Time{&rules.OpensAt, &rules.DueAt} {
		if *moment != nil {
			*moment = new((*moment).UTC())
		}
	}
	rules.Languages = append([]string(nil), rules.Languages...)
	return rules
}

func (c *Catalog) checkRules(rules api.Rules) (api.Rules, error) {
	for i, name := range rules.Languages {
		l, err := c.options.Languages.Find(name)
		if err != nil {
			return rules, api.Invalid("invalid_rules", "%v", err)
		}
		rules.Languages[i] = l.ID
	}
	if rules.MaxAttempts < 0 {
		return rules, api.Invalid("invalid_rules", "max_attempts cannot be negative. Leave it out for no limit.")
	}
	if rules.OpensAt != nil && rules.DueAt != nil && !rules.OpensAt.Before(*rules.DueAt) {
		return rules, api.Invalid("invalid_rules", "The problem must open before it is due.")
	}
	return rules, nil
}

// SetTeacher adds or removes a co-teacher. Only the problem's author and admins may.
func (c *Catalog) SetTeacher(caller auth.Caller, id string, teacher api.User, teaches bool) (api.Workspace, error) {
	return c.alter(caller, id, func(e Entry) error {
		if !e.ownedBy(caller) {
			return api.Forbidden("forbidden", "Only the problem's author may choose its teachers.")
		}
		if teaches && auth.Rank(teacher.Role) < auth.Rank(api.RoleTeacher) {
			return api.Invalid("not_a_teacher", "%s is not a teacher. Ask an admin to give them that role.", teacher.Username)
		}
		e.teachers = slices.DeleteFunc(slices.Clone(e.teachers), func(id string) bool { return id == teacher.ID })
		if teaches && teacher.ID != e.owner {
			e.teachers = append(e.teachers, teacher.ID)
		}
		return c.save(e)
	})
}

// Revisions lists a problem's revisions for its teachers.
func (c *Catalog) Revisions(caller auth.Caller, id string) (api.Revisions, error) {
	if _, err := c.Taught(caller, id); err != nil {
		return api.Revisions{}, err
	}
	revisions, err := store.All(c.options.DB, func(r *api.Revision) []any {
		return []any{&r.Number, &r.Author, store.Time(&r.CreatedAt)}
	}, `SELECT r.number, coalesce(u.username, ''), r.created_at FROM revisions r LEFT JOIN users u ON u.id = r.author_id
		WHERE r.problem_id = ? ORDER BY r.number DESC`, id)
	return api.Revisions{Revisions: revisions}, err
}
