package catalog

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// Edit saves changes to some files as a new revision. What others changed in other files meanwhile is kept.
func (c *Catalog) Edit(caller auth.Caller, id string, edit api.Edit) (api.Workspace, error) {
	if err := c.checkCount(len(edit.Write) + len(edit.Delete)); err != nil {
		return api.Workspace{}, err
	}
	return c.revise(caller, id, func(e Entry, draft folder) error {
		if err := c.checkUntouched(e, edit); err != nil {
			return err
		}
		for _, name := range edit.Delete {
			if err := checkName(name); err != nil {
				return err
			}
			if err := os.RemoveAll(draft.path(name)); err != nil {
				return invalid(err)
			}
		}
		return draft.writeAll(edit.Write)
	})
}

// revise lets change work on a copy of the present revision, which becomes the next if it is still a valid problem.
func (c *Catalog) revise(caller auth.Caller, id string, change func(e Entry, draft folder) error) (api.Workspace, error) {
	return c.alter(caller, id, func(e Entry) error {
		if err := e.writable(); err != nil {
			return err
		}
		return c.withScratch(func(scratch folder) error {
			present, draft := folder(c.folder(id, e.Revision)), folder(scratch.path(id))
			files, err := present.files()
			for i := 0; i < len(files) && err == nil; i++ {
				err = draft.link(files[i].Name, present.path(files[i].Name))
			}
			if err == nil {
				err = change(e, draft)
			}
			if err == nil {
				err = c.publish(e, draft, caller.ID)
			}
			return err
		})
	})
}

// checkUntouched refuses an edit to files that have changed since the revision its author saw.
func (c *Catalog) checkUntouched(e Entry, edit api.Edit) error {
	if edit.Revision < 1 || edit.Revision > e.Revision {
		return api.Invalid("invalid_request", "Give the revision that you edited, from 1 to %d.", e.Revision)
	}
	touched := map[string]bool{}
	for _, file := range edit.Write {
		touched[file.Name] = true
	}
	for _, name := range edit.Delete {
		touched[name] = true
	}
	seen, present := folder(c.folder(e.ID, edit.Revision)), folder(c.folder(e.ID, e.Revision))
	before, errBefore := seen.files()
	now, errNow := present.files()
	if err := errors.Join(errBefore, errNow); err != nil {
		return err
	}
	clashes := map[string]bool{}
	for _, file := range append(before, now...) {
		if within(file.Name, touched) && !SameFile(seen.fs(), present.fs(), file.Name) {
			clashes[file.Name] = true
		}
	}
	if len(clashes) > 0 {
		return api.Conflict("edit_conflict", "Someone has changed %.500s since revision %d. Reload, and make your change again.",
			strings.Join(slices.Sorted(maps.Keys(clashes)), ", "), edit.Revision)
	}
	return nil
}

// within reports whether a name, or a folder above it, is in the set.
func within(name string, set map[string]bool) bool {
	for ; name != "."; name = path.Dir(name) {
		if set[name] {
			return true
		}
	}
	return false
}

// Files gives a teacher the files of a revision, or of the present one for zero.
func (c *Catalog) Files(caller auth.Caller, id string, revision int) (fs.FS, error) {
	e, err := c.Taught(caller, id)
	if err != nil {
		return nil, err
	}
	if revision < 0 || revision > e.Revision {
		return nil, api.NotFound("revision_not_found", "The problem has revisions 1 to %d.", e.Revision)
	}
	return os.DirFS(c.folder(id, cmp.Or(revision, e.Revision))), nil
}
