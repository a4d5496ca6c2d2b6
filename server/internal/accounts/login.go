package accounts

import (
	"errors"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// Login starts a session for the right password.
func (s *Service) Login(address string, login api.Login) (session api.Session, err error) {
	wrong := api.Unauthorized("invalid_credentials", "The username or the password is wrong.")
	username := canonical(login.Username)
	if !isUsername(username) {
		return session, wrong
	}
	forgive, err := s.throttle(username, address)
	if err != nil {
		return session, err
	}
	found, err := findAccount(s.db, username)
	if _, unknown := errors.AsType[*api.Error](err); err != nil && !unknown {
		return session, err
	}
	if !s.matches(found.passwordHash, login.Password) {
		return session, wrong
	}
	forgive()
	err = s.db.Write(func(tx *store.Tx) error {
		// A reset while the password was being checked must still shut its old holder out.
		now, err := findAccount(tx, found.ID)
		if err != nil {
			return err
		}
		if now.passwordHash != found.passwordHash {
			return wrong
		}
		session, err = s.auth.StartSession(tx, found.ID, auth.Site, login.GuestToken)
		return err
	})
	return session, err
}

// throttle counts an attempt as a failure until it is forgiven, so that guesses made in parallel are counted too.
func (s *Service) throttle(username, address string) (forgive func(), err error) {
	type charge struct {
		limiter *ratelimit.Limiter
		key     string
	}
	var taken []charge
	forgive = func() {
		for _, c := range taken {
			c.limiter.Refund(c.key)
		}
	}
	for _, c := range []charge{{s.byPair, username + " " + address}, {s.byAccount, username}, {s.byAddress, address}} {
		if wait := c.limiter.Take(c.key); wait > 0 {
			forgive()
			return nil, api.TooMany(wait, "rate_limited", "There have been too many failed sign-ins. Wait a moment.")
		}
		taken = append(taken, c)
	}
	return forgive, nil
}
