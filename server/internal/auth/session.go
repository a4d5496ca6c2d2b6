package auth

import (
	"crypto/rand"
	"strconv"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	// SessionLife is how long a session lasts without being refreshed.
	SessionLife = 7 * 24 * time.Hour
	accessLife  = 15 * time.Minute
	// Two tabs may refresh at the same moment, so the token just replaced gives the same successor for a while.
	rotationGrace = 10 * time.Second
)

// StartSession signs in a user whose identity has been proved, and gives them the work of a guest token, if any.
func (s *Service) StartSession(tx *store.Tx, userID string, kind Kind, guest string) (api.Session, error) {
	id := rand.Text()
	if err := insertSession(tx, id, userID, kind, Seat{}, SessionLife); err != nil {
		return api.Session{}, err
	}
	err := tx.Exec(`UPDATE submissions SET user_id = ?, unlisted = 0 WHERE user_id = ?`, userID, s.GuestID(guest))
	if err != nil {
		return api.Session{}, err
	}
	held, err := findCredential(tx, id)
	return s.session(held), err
}

func insertSession(tx *store.Tx, id, userID string, kind Kind, seat Seat, life time.Duration) error {
	now := time.Now()
	if err := tx.Exec(`DELETE FROM credentials WHERE expires_at < ?`, now.UnixMilli()); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO credentials (id, user_id, kind, course_id, problem_id, instructor, created_at, expires_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		id, userID, kind, seat.Course, seat.Problem, seat.Instructor, now.UnixMilli(), now.Add(life).UnixMilli())
}

// StartEmbedSession gives the caller a second session, with only a student's rights, to hand to another site.
func (s *Service) StartEmbedSession(caller Caller, guest string) (session api.Session, err error) {
	err = s.db.Write(func(tx *store.Tx) error {
		if _, err := findCredential(tx, caller.Credential); err != nil {
			return err
		}
		session, err = s.StartSession(tx, caller.ID, Embed, guest)
		return err
	})
	return session, err
}

// Refresh trades a refresh token for the next one. An old token means that two parties hold the session, which ends it.
// With embedOnly, the site's own sessions are refused.
func (s *Service) Refresh(token string, embedOnly bool) (api.Session, error) {
	claims := s.signer.Verify(refreshToken, token)
	if claims == nil {
		return api.Session{}, api.Unauthorized("invalid_token", "There is no session to refresh. Sign in.")
	}
	generation, _ := strconv.Atoi(claims[1]) // it is signed
	var held credential
	err := s.db.Write(func(tx *store.Tx) (err error) {
		held, err = findCredential(tx, claims[0])
		now := time.Now()
		switch {
		case err != nil:
			return err
		case embedOnly && held.kind != Embed:
			return ErrSiteOnly()
		case generation == held.generation:
			held.generation++
			return tx.Exec(`UPDATE credentials SET generation = ?, rotated_at = ?, expires_at = iif(kind = ?, expires_at, ?) WHERE id = ?`,
				held.generation, now.UnixMilli(), InCourse, now.Add(SessionLife).UnixMilli(), held.id)
		case generation == held.generation-1 && now.Sub(held.rotatedAt) < rotationGrace:
			return nil
		}
		held.ended = true
		return tx.Exec(`DELETE FROM credentials WHERE id = ?`, held.id)
	})
	if err != nil {
		return api.Session{}, err
	}
	if held.ended {
		s.Changed(held.user.ID)
		return api.Session{}, errRevoked()
	}
	return s.session(held), nil
}

// ErrSiteOnly refuses the site's own login, or an API key, on another site's page.
func ErrSiteOnly() error {
	return api.Forbidden("site_only", "Another site's page may use only a guest token or an embed session.")
}

func (s *Service) session(held credential) api.Session {
	expiry := strconv.FormatInt(time.Now().Add(accessLife).Unix(), 10)
	return api.Session{
		AccessToken:  s.signer.Sign(accessToken, held.id, expiry),
		ExpiresIn:    int(accessLife.Seconds()),
		RefreshToken: s.signer.Sign(refreshToken, held.id, strconv.Itoa(held.generation)),
		User:         held.user,
	}
}
