package catalog

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// withScratch lends a folder for drafts, which is gone afterwards.
func (c *Catalog) withScratch(work func(scratch folder) error) error {
	scratch, err := os.MkdirTemp(c.options.Dir.Scratch(), "problem-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	return folder(scratch).hide(work(folder(scratch)))
}

// hide takes the folder's path out of a refusal: authors know their files by their own names.
func (f folder) hide(err error) error {
	if refusal, ok := errors.AsType[*api.Error](err); ok {
		refusal.Message = f.hideIn(refusal.Message)
	}
	return err
}

func (f folder) hideIn(message string) string {
	return strings.NewReplacer(string(f)+string(filepath.Separator), "", filepath.ToSlash(string(f))+"/", "").Replace(message)
}

// invalid blames the author's files for an error, unless it is already explained or is the disk's.
func invalid(err error) error {
	if _, explained := errors.AsType[*api.Error](err); err == nil || explained || store.DiskFull(err) {
		return err
	}
	return api.Invalid("invalid_problem", "%v", err)
}

// convert writes a problem from any format into a draft, with its time limit settled.
func (c *Catalog) convert(ctx context.Context, p *problems.Problem, draft folder) error {
	p, err := c.options.Calibrate(ctx, p)
	if err == nil {
		err = formats.Write(p, string(draft))
	}
	return invalid(err)
}

// publish makes a draft the entry's next revision, unless it is the same as the present one.
// Until the record is saved nothing refers to the new folder, so a failure at any step leaves the old problem whole.
func (c *Catalog) publish(e Entry, draft folder, authorID string) error {
	p, err := formats.Read(draft.fs(), e.ID)
	if err != nil {
		return invalid(err)
	}
	if e.exists() {
		same, err := draft.share(folder(c.folder(e.ID, e.Revision)))
		if err != nil {
			return err
		}
		if same {
			return c.save(e)
		}
	}
	e.Revision, e.Title, e.content = e.Revision+1, p.Title, &content{}
	place := c.folder(e.ID, e.Revision)
	if err := errors.Join(os.RemoveAll(place), os.MkdirAll(filepath.Dir(place), 0o700)); err != nil {
		return err
	}
	if err := datadir.Commit(string(draft), place); err != nil {
		return err
	}
	return c.save(e, func(tx *store.Tx) error {
		return tx.Exec(`INSERT INTO revisions (problem_id, number, author_id, created_at) VALUES (?, ?, nullif(?, ''), ?)`,
			e.ID, e.Revision, authorID, time.Now().UnixMilli())
	})
}
