package history

import (
	"errors"
	"slices"

	"github.com/tryout-judge/tryout/server/internal/insights"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// Report reads the mistakes and the progress out of the history. Comparisons are no attempts at a task.
func (h *History) Report(rule insights.Rule) (r insights.Report, err error) {
	attempts, attemptsErr := store.All(h.db, func(a *insights.Attempt) []any { return []any{&a.Task, store.Time(&a.At), &a.Green} }, `
		SELECT task, at, max(green)
		FROM runs JOIN (SELECT run_id, task, min(status = 'AC') AS green FROM cases GROUP BY run_id, task, solution) ON run_id = id
		WHERE mode <= 2 GROUP BY id, task ORDER BY at, id`)

	latest, latestErr := store.All(h.db, func(kinds *[]string) []any { return []any{store.JSON{Of: kinds}} }, `
		SELECT (SELECT json_group_array(kind) FROM (
			SELECT failure AS kind FROM cases WHERE run_id = id AND failure != '' UNION SELECT code FROM findings WHERE run_id = id))
		FROM (SELECT id, at FROM runs ORDER BY at DESC, id DESC LIMIT ?) ORDER BY at DESC, id DESC`, rule.Window)
	slices.Reverse(latest)
	r.Insights = rule.Of(attempts, latest)

	var kinds map[string]int
	_, err = store.One(h.db, func(*struct{}) []any {
		return []any{&r.TotalRuns, store.JSON{Of: &r.Verdicts}, store.JSON{Of: &kinds}}
	}, `SELECT (SELECT count(*) FROM runs),
		(SELECT json_group_object(status, n) FROM (SELECT status, count(*) AS n FROM cases GROUP BY status)),
		(SELECT json_group_object(failure, n) FROM (SELECT failure, count(*) AS n FROM cases WHERE failure != '' GROUP BY failure))`)
	r.FailureKinds = map[string]int{}
	for kind, count := range kinds {
		r.FailureKinds[insights.Key(kind)] += count
	}
	return r, errors.Join(attemptsErr, latestErr, err)
}
