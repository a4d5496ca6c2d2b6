package auth

import (
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/store"
)

type credential struct {
	id         string
	user       api.User
	kind       Kind
	seat       Seat
	generation int
	rotatedAt  time.Time
	ended      bool
}

// findCredential returns a credential that is in force.
func findCredential(r store.Reader, id string) (credential, error) {
	held, err := store.One(r, func(c *credential) []any {
		return append(UserFields(&c.user), &c.id, &c.kind, &c.seat.Course, &c.seat.Problem, &c.seat.Instructor,
			&c.generation, store.Time(&c.rotatedAt), &c.ended)
	}, `SELECT `+UserColumns+`, c.id, c.kind, c.course_id, c.problem_id, c.instructor,
			c.generation, c.rotated_at, c.revoked OR coalesce(c.expires_at < ?, 0)
		FROM credentials c JOIN users u ON u.id = c.user_id WHERE c.id = ?`, time.Now().UnixMilli(), id)
	switch {
	case err != nil:
		return held, store.OrMissing(err, errRevoked())
	case held.user.Banned:
		return held, errBanned()
	case held.ended:
		return held, errRevoked()
	case held.kind == InCourse:
		held.user.Role = held.seat.role()
	}
	return held, nil
}

func errRevoked() error {
	return api.Unauthorized("token_revoked", "This session or key has ended. Sign in again.")
}

func errBanned() error {
	return api.Forbidden("banned", "This account is banned. Ask an administrator.")
}

// Revoke ends all of a user's sessions and keys, except the credential with the ID keep.
// Call Service.Changed once the transaction has committed.
func Revoke(tx *store.Tx, userID, keep string) error {
	return tx.Exec(`UPDATE credentials SET revoked = 1, expires_at = ? WHERE user_id = ? AND id != ? AND NOT revoked`,
		time.Now().Add(SessionLife).UnixMilli(), userID, keep)
}

// SignOut ends the session or key that the caller is using.
func (s *Service) SignOut(caller Caller) error {
	defer s.Changed(caller.ID)
	return s.db.Exec(`DELETE FROM credentials WHERE id = ?`, caller.Credential)
}
