package review

import (
	"context"
	"strconv"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const selectReviews = `SELECT r.id, r.created_at, coalesce(s.user_id, r.user_id), coalesce(u.username, ''), coalesce(u.name, ''), r.address,
		coalesce(s.id, ''), coalesce(s.problem_id, ''), r.outcome, r.reason, r.threat, r.injections,
		r.banned, r.banned AND r.unbanned_by IS NULL AND u.banned,
		coalesce((SELECT username FROM users WHERE id = r.released_by), ''), coalesce((SELECT username FROM users WHERE id = r.unbanned_by), '')
	FROM reviews r LEFT JOIN submissions s ON s.seq = r.submission LEFT JOIN users u ON u.id = coalesce(s.user_id, r.user_id) `

func reviewFields(r *api.ReviewEntry) []any {
	return []any{
		&r.ID, store.Time(&r.CreatedAt), &r.User.ID, &r.User.Username, &r.User.Name, &r.Address, &r.Submission, &r.Problem,
		&r.Outcome, &r.Reason, &r.Threat, store.JSON{Of: &r.Injections}, &r.Banned, &r.BanInForce, &r.ReleasedBy, &r.UnbannedBy,
	}
}

func errNoReview() error { return api.NotFound("review_not_found", "There is no such review.") }

// List returns a page of the log. only is empty, an outcome, or "banned".
func (s *Service) List(only, after string, limit int) (api.Reviews, error) {
	condition, args := "1", []any{}
	switch api.ReviewOutcome(only) {
	case "":
	case "banned":
		condition = "r.banned"
	case api.ReviewHeld, api.ReviewPassed, api.ReviewRejected, api.ReviewReleased:
		condition, args = "r.outcome = ?", append(args, only)
	default:
		return api.Reviews{}, api.Invalid("invalid_request", "only must be held, passed, rejected, released or banned.")
	}
	if after != "" {
		condition, args = condition+" AND r.id < CAST(? AS INTEGER)", append(args, after)
	}
	reviews, err := store.All(s.DB, reviewFields, selectReviews+`WHERE `+condition+` ORDER BY r.id DESC LIMIT ?`, append(args, limit+1)...)
	if len(reviews) > limit {
		return api.Reviews{Reviews: reviews[:limit], Next: strconv.FormatInt(reviews[limit-1].ID, 10)}, err
	}
	return api.Reviews{Reviews: reviews}, err
}

// Find returns one entry of the log.
func (s *Service) Find(id string) (api.ReviewEntry, error) {
	found, err := store.One(s.DB, reviewFields, selectReviews+`WHERE r.id = ?`, id)
	return found, store.OrMissing(err, errNoReview())
}

// Text returns what was put to the model.
func (s *Service) Text(id string) (api.ReviewedText, error) {
	text, err := store.Value[string](s.DB, `SELECT text FROM reviews WHERE id = ?`, id)
	return api.ReviewedText{Text: text}, store.OrMissing(err, errNoReview())
}

// Release lets a held or rejected program run, now and when the same text comes again.
// reopen is called in the same transaction for a submission that was rejected.
func (s *Service) Release(caller auth.Caller, id string, reopen func(tx *store.Tx, submission int64) error) error {
	var was struct {
		outcome    api.ReviewOutcome
		submission int64
	}
	err := s.DB.Write(func(tx *store.Tx) error {
		_, err := store.One(tx, func(*struct{}) []any { return []any{&was.outcome, &was.submission} },
			`SELECT outcome, coalesce(submission, 0) FROM reviews WHERE id = ?`, id)
		switch {
		case err != nil:
			return store.OrMissing(err, errNoReview())
		case was.outcome != api.ReviewHeld && was.outcome != api.ReviewRejected:
			return api.Conflict("not_held", "This program is neither held nor rejected.")
		}
		err = tx.Exec(`UPDATE reviews SET outcome = 'released', released_by = ?, reason = iif(outcome = 'held', '', reason) WHERE id = ?`, caller.ID, id)
		if err != nil || was.outcome == api.ReviewHeld || was.submission == 0 {
			return err
		}
		return reopen(tx, was.submission)
	})
	if release, waits := s.waiting.Load(was.submission); err == nil && waits {
		release.(context.CancelFunc)()
	}
	return err
}

// Unban undoes the ban that a review gave. Its reason stays in the log.
func (s *Service) Unban(caller auth.Caller, id string) (api.ReviewEntry, error) {
	found, err := s.Find(id)
	switch {
	case err != nil:
		return found, err
	case !found.BanInForce:
		return found, api.Conflict("not_banned", "No ban rests on this review.")
	}
	if _, err := s.Accounts.Change(caller, found.User.ID, api.UserChange{Banned: new(false)}); err != nil {
		return found, err
	}
	if err := s.DB.Exec(`UPDATE reviews SET unbanned_by = ? WHERE id = ?`, caller.ID, id); err != nil {
		return found, err
	}
	return s.Find(id)
}
