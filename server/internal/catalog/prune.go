package catalog

import (
	"os"
	"time"

	"github.com/tryout-judge/tryout/server/internal/store"
)

// keptUnused is how long a checkout's revision outlives its replacement if it judged nothing.
const keptUnused = 30 * 24 * time.Hour

// prune removes such revisions, whose history is the checkout's to keep. An uploaded problem has no other, and keeps all.
// It runs before any work is taken, so that nothing is reading them.
func (c *Catalog) prune() error {
	type revision struct {
		id     string
		number int
	}
	unused, err := store.All(c.options.DB, func(r *revision) []any { return []any{&r.id, &r.number} }, `
		SELECT r.problem_id, r.number FROM revisions r JOIN problems p ON p.id = r.problem_id
		WHERE p.path != '' AND ? > (
			SELECT created_at FROM revisions WHERE problem_id = r.problem_id AND number > r.number ORDER BY number LIMIT 1)
		AND NOT EXISTS (
			SELECT 1 FROM submissions s LEFT JOIN judgements j ON j.submission = s.seq
			WHERE s.problem_id = r.problem_id AND r.number IN (s.revision, j.revision))`,
		time.Now().Add(-keptUnused).UnixMilli())
	if err != nil || len(unused) == 0 {
		return err
	}
	// The files go first, so that what a failure leaves is found again at the next start.
	for _, r := range unused {
		if err := os.RemoveAll(c.folder(r.id, r.number)); err != nil {
			return err
		}
	}
	return c.options.DB.Write(func(tx *store.Tx) error {
		for _, r := range unused {
			if err := tx.Exec(`DELETE FROM revisions WHERE problem_id = ? AND number = ?`, r.id, r.number); err != nil {
				return err
			}
		}
		return nil
	})
}
