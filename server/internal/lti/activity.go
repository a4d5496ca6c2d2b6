package lti

import (
	"errors"

	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// enterActivity ties a new session to the message's activity, and gives a student their place in its outbox.
func enterActivity(tx *store.Tx, caller auth.Caller, m message, who standing) error {
	activity, err := saveActivity(tx, caller.Course, m, who)
	if err != nil {
		return err
	}
	err = tx.Exec(`INSERT INTO lti_launches (credential_id, activity_id) VALUES (?, ?)`, caller.Credential, activity)
	if err != nil || !who.graded() {
		return err
	}
	// It is due at once, since they may have solved the problem in another of the course's activities.
	return tx.Exec(`INSERT INTO lti_grades (activity_id, user_id, due_at) VALUES (?, ?, 0) ON CONFLICT DO NOTHING`, activity, caller.ID)
}

// saveActivity sends all of an activity's grades afresh when its problem or its column has changed.
// A platform need not name the column to the staff, so only a student's launch takes it away.
func saveActivity(tx *store.Tx, course string, m message, who standing) (int64, error) {
	id, err := store.Value[int64](tx, `INSERT INTO lti_activities (course_id, link, problem_id, line_item) VALUES (?1, ?2, ?3, ?4)
		ON CONFLICT DO UPDATE SET problem_id = ?3, line_item = iif(?5, ?4, line_item) WHERE problem_id != ?3 OR ?5 AND line_item != ?4 RETURNING id`,
		course, m.Link.ID, m.problem(), m.lineItem(), who.graded() || m.lineItem() != "")
	if errors.Is(err, store.ErrNoRow) {
		return store.Value[int64](tx, `SELECT id FROM lti_activities WHERE course_id = ? AND link = ?`, course, m.Link.ID)
	}
	if err != nil {
		return 0, err
	}
	return id, tx.Exec(`UPDATE lti_grades SET due_at = 0, accepted = NULL, changes = changes + 1 WHERE activity_id = ?`, id)
}
