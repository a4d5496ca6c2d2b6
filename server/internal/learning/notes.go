package learning

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/lint"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	// noteTime is how long one request goes on noting. What is left is noted by the next.
	noteTime  = 2 * time.Second
	noteBatch = 100
)

// A note is a row of the table of mistakes.
type note struct {
	submission, judgement int64
	kinds                 []string
}

// catchUp notes the mistakes of the submissions that have none noted, newest first, and says how many are left.
// Doing it on demand costs judging nothing, and lets one start of ruff serve a hundred submissions.
func (s *Service) catchUp(ctx context.Context, all []submission) (pending int, err error) {
	var stale []*submission
	for i := range slices.Backward(all) {
		if all[i].stale {
			stale = append(stale, &all[i])
		}
	}
	if len(stale) == 0 || !acquire(ctx, s.noting, noteTime) {
		return len(stale), nil
	}
	defer func() { <-s.noting }()
	for start := time.Now(); len(stale) > 0 && time.Since(start) < noteTime; {
		batch := stale[:min(noteBatch, len(stale))]
		if err := s.note(ctx, batch); err != nil {
			return 0, err
		}
		stale = stale[len(batch):]
	}
	return len(stale), nil
}

func (s *Service) note(ctx context.Context, batch []*submission) error {
	var files []api.File
	var owners []*submission
	for _, each := range batch {
		var v verdict.Verdict
		var source api.Source
		_, err := store.One(s.DB, func(*struct{}) []any { return []any{store.JSON{Of: &v}, store.JSON{Of: &source}} },
			`SELECT verdict, source FROM judgements JOIN sources USING (submission) WHERE id = ?`, each.judgement)
		if err != nil {
			return err
		}
		each.kinds = s.Glossary.Kinds(withoutEchoes(v))
		if own := s.pythonFiles(source); !tooLarge(own) {
			files, owners = append(files, own...), append(owners, slices.Repeat([]*submission{each}, len(own))...)
		}
	}
	for i, findings := range s.findings(ctx, files) {
		for _, f := range findings {
			owners[i].kinds = append(owners[i].kinds, f.Code)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return s.DB.Write(func(tx *store.Tx) (err error) {
		for i := 0; i < len(batch) && err == nil; i++ {
			n := &batch[i].note
			n.kinds = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(n.kinds))), func(kind string) bool { return kind == "" })
			err = tx.Exec(`INSERT OR REPLACE INTO mistakes VALUES (?, ?, ?)`, n.submission, n.judgement, store.JSON{Of: n.kinds})
		}
		return err
	})
}

// withoutEchoes drops the hidden cases that failed with the same status as a visible one. They most likely
// have its cause, and would count as a second mistake of which nothing is known.
func withoutEchoes(v verdict.Verdict) verdict.Verdict {
	visible := map[verdict.Status]bool{}
	for _, c := range v.Cases {
		visible[c.Status] = visible[c.Status] || !c.Hidden
	}
	v.Cases = slices.DeleteFunc(v.Cases, func(c verdict.Case) bool { return c.Hidden && visible[c.Status] })
	return v
}

// findings gives none where ruff fails: insights into failures are worth having without it.
func (s *Service) findings(ctx context.Context, files []api.File) [][]api.LintFinding {
	if s.Linter == nil {
		return nil
	}
	found, err := s.Linter.Check(ctx, files, "en")
	if err != nil && !errors.Is(err, lint.ErrNotInstalled) && ctx.Err() == nil {
		s.Log.Error("cannot check style", "error", err)
	}
	return found
}
