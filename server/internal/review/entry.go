package review

import (
	"crypto/sha256"
	"errors"
	"time"

	"github.com/tryout-judge/tryout/server/internal/accounts"
	"github.com/tryout-judge/tryout/server/internal/ai"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	// keepFor is the life of an entry on which neither a ban nor a submission's verdict rests.
	keepFor    = 30 * 24 * time.Hour
	retryStore = 5 * time.Second
)

// An entry is a row of the log. A run's has no id until it is concluded.
type entry struct {
	Subject
	finding
	id         int64
	injections []string
}

func (e entry) digest() []byte {
	sum := sha256.Sum256([]byte(e.text))
	return sum[:]
}

func (e entry) insert(tx *store.Tx, submission *int64) (id int64, err error) {
	return store.Value[int64](tx, `INSERT INTO reviews (created_at, user_id, address, submission, digest, text)
		VALUES (?, ?, ?, ?, ?, ?) RETURNING id`, time.Now().UnixMilli(), e.userID, e.address, submission, e.digest(), e.text)
}

func loadEntry(r store.Reader, submission int64) (entry, error) {
	return store.One(r, func(e *entry) []any {
		return []any{&e.id, &e.userID, &e.address, &e.outcome, &e.reason, &e.threat, &e.text}
	}, `SELECT id, user_id, address, outcome, reason, threat, text FROM reviews WHERE submission = ?`, submission)
}

// recall finds what was decided about the same text before. So a class that runs one example costs one question,
// sending a rejected program again buys no second roll of the dice, and an admin's release holds as long as its entry.
func (s *Service) recall(e entry) (found finding, known bool, err error) {
	found, err = store.One(s.DB, func(f *finding) []any { return []any{&f.outcome, &f.reason, &f.threat} },
		`SELECT outcome, reason, threat FROM reviews WHERE digest = ? AND outcome != 'held'
		ORDER BY outcome = 'released' DESC, id DESC LIMIT 1`, e.digest())
	if errors.Is(err, store.ErrNoRow) {
		return found, false, nil
	}
	return found, err == nil, err
}

func (s *Service) noteDelay(e entry, failure *ai.Failure) {
	err := s.DB.Write(func(tx *store.Tx) error {
		changed, err := tx.Count(`UPDATE reviews SET reason = ?1, injections = ?2 WHERE id = ?3 AND outcome = 'held' AND reason != ?1`,
			failure.Detail, store.JSON{Of: e.injections}, e.id)
		if changed > 0 {
			s.Log.Warn("a submission is held, since AI review failed", "review", e.id, "error", failure)
		}
		return err
	})
	if err != nil {
		s.Log.Error("cannot log a review", "error", err)
	}
}

// conclude logs a finding, with the ban that it earns, and returns the one in force: a release that came first stands.
func (s *Service) conclude(e entry, found finding) (finding, error) {
	banned := false
	err := s.DB.Write(func(tx *store.Tx) (err error) {
		if e.id == 0 {
			if e.id, err = e.insert(tx, nil); err != nil {
				return err
			}
		}
		held, err := tx.Count(`UPDATE reviews SET outcome = ?1, reason = ?2, threat = ?3, injections = ?4, text = iif(?1 = 'passed', '', text)
			WHERE id = ?5 AND outcome = 'held'`, found.outcome, found.reason, found.threat, store.JSON{Of: e.injections}, e.id)
		if err != nil {
			return err
		}
		if held == 0 {
			found.outcome = api.ReviewReleased
		}
		if s.Settings.AIReviewBans && found.outcome == api.ReviewRejected && len(e.injections) > 0 {
			if banned, err = accounts.BanStudent(tx, e.userID); err != nil {
				return err
			}
		}
		return errors.Join(tx.Exec(`UPDATE reviews SET banned = 1 WHERE id = ? AND ?`, e.id, banned),
			tx.Exec(`DELETE FROM reviews WHERE created_at < ? AND NOT banned AND (submission IS NULL OR outcome = 'passed')`,
				time.Now().Add(-keepFor).UnixMilli()))
	})
	if err == nil && banned {
		s.Log.Warn("AI review banned an account", "review", e.id, "user", e.userID, "reason", found.reason, "injections", e.injections)
		s.Auth.Changed(e.userID)
	}
	return found, err
}
