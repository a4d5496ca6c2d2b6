package lti

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	outboxPoll         = time.Second
	sendersPerPlatform = 4
	sendBatch          = 100
	firstRetry         = 2 * time.Second
	slowestRetry       = 30 * time.Minute
	// Moodle compares timestamps in whole seconds, and refuses one that is not later than the last.
	stampStep = time.Second
)

// gradeTables joins a grade g to its activity a and course c.
const gradeTables = `lti_grades g CROSS JOIN lti_activities a ON a.id = g.activity_id CROSS JOIN lti_courses c ON c.id = a.course_id`

// joinBest adds b, the first of the student's best submissions in the course, if they have one.
// The plus sign keeps SQLite from choosing the index of statuses.
const joinBest = ` LEFT JOIN submissions b ON b.seq = (
	SELECT seq FROM submissions b WHERE user_id = g.user_id AND problem_id = a.problem_id AND course_id = c.id
		AND +` + store.IsGrade + ` ORDER BY ` + bestPercent + ` DESC, seq LIMIT 1) `

// bestPercent is NULL where there is no b. A problem with no points is all or nothing.
const bestPercent = `round(100 * iif(b.max_score > 0, min(1, max(0, b.score / b.max_score)), b.status = 'AC'), 4)`

// A delivery is a row of the outbox that is due, with the score as it stands.
type delivery struct {
	score
	id, changes int64
	failures    int
	// needed is false if there is no column or no score yet, or the platform has the score.
	needed bool
}

// SendGrades empties the outbox until ctx ends. Each platform has its own senders, so one that hangs delays no other.
func (s *Service) SendGrades(ctx context.Context) {
	var senders sync.WaitGroup
	defer senders.Wait()
	var busy sync.Map
	for poll := time.Tick(outboxPoll); ; {
		platforms, err := store.All(s.options.DB, store.Column[string],
			`SELECT DISTINCT c.platform_id FROM `+gradeTables+` WHERE g.due_at <= ?`, time.Now().UnixMilli())
		s.logOutbox(err)
		for _, id := range platforms {
			if _, working := busy.LoadOrStore(id, true); !working {
				senders.Go(func() {
					defer busy.Delete(id)
					s.logOutbox(s.drain(ctx, id))
				})
			}
		}
		select {
		case <-poll:
		case <-ctx.Done():
			return
		}
	}
}

func (s *Service) logOutbox(err error) {
	if err != nil {
		s.options.Log.Error("cannot work through the grades that are to be sent", "error", err)
	}
}

func (s *Service) drain(ctx context.Context, platformID string) error {
	for ctx.Err() == nil {
		due, err := store.All(s.options.DB, func(d *delivery) []any {
			return []any{&d.id, &d.changes, &d.failures, &d.subject, &d.lineItem, store.Time(&d.submitted), &d.percent, &d.needed}
		}, `SELECT g.id, g.changes, g.failures, p.subject, a.line_item, coalesce(b.created_at, 0), coalesce(`+bestPercent+`, 0),
				a.line_item != '' AND b.seq IS NOT NULL AND g.accepted IS NOT `+bestPercent+`
			FROM `+gradeTables+` CROSS JOIN lti_people p ON p.user_id = g.user_id`+joinBest+`
			WHERE g.due_at <= ? AND c.platform_id = ? ORDER BY g.due_at LIMIT ?`, time.Now().UnixMilli(), platformID, sendBatch)
		if err != nil || len(due) == 0 {
			return err
		}
		var batch errgroup.Group
		batch.SetLimit(sendersPerPlatform)
		for _, d := range due {
			batch.Go(func() error { return s.deliver(ctx, platformID, d) })
		}
		if err := batch.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// deliver returns an error only for the database's failure. The platform's is recorded in the row.
func (s *Service) deliver(ctx context.Context, platformID string, d delivery) error {
	const settle = `UPDATE lti_grades SET failures = 0, error = '', due_at = iif(changes = ?1, NULL, 0)`
	db := s.options.DB
	if ctx.Err() != nil {
		return nil
	}
	if !d.needed {
		return db.Exec(settle+` WHERE id = ?2`, d.changes, d.id)
	}
	// The stamp is stored first, so that it increases across a crash. Until an answer comes, the platform may hold either score.
	err := db.Write(func(tx *store.Tx) (err error) {
		d.stampedAt, err = store.One(tx, func(t *time.Time) []any { return []any{store.Time(t)} },
			`UPDATE lti_grades SET accepted = NULL, stamped_at = max(?, stamped_at + ?) WHERE id = ? RETURNING stamped_at`,
			time.Now().UnixMilli(), stampStep.Milliseconds(), d.id)
		return err
	})
	if err != nil {
		return store.OrMissing(err, nil) // its platform has been removed
	}
	failure := s.send(ctx, platformID, d.score)
	switch {
	case failure == nil:
		// If the column has changed meanwhile, the new one holds nothing yet.
		return db.Exec(settle+`, accepted = (SELECT ?3 FROM lti_activities WHERE id = activity_id AND line_item = ?4) WHERE id = ?2`,
			d.changes, d.id, d.percent, d.lineItem)
	case ctx.Err() != nil:
		return nil // it is still due at the next start
	case d.failures == 0:
		s.options.Log.Warn("a platform did not accept a grade, which will be sent again", "platform", platformID, "error", failure)
	}
	return db.Exec(`UPDATE lti_grades SET failures = failures + 1, error = ?, due_at = iif(changes = ?, ?, 0) WHERE id = ?`,
		fmt.Sprintf("%.500v", failure), d.changes, time.Now().Add(backoff(d.failures)).UnixMilli(), d.id)
}

// backoff is the wait after a failure that followed this many others.
func backoff(failures int) time.Duration { return min(slowestRetry, firstRetry<<min(failures, 20)) }
