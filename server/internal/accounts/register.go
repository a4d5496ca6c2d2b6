package accounts

import (
	"crypto/subtle"
	"errors"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// Site says how people can get an account.
func (s *Service) Site() (api.Site, error) {
	needsSetup, err := lacksSuperuser(s.db)
	return api.Site{NeedsSetup: needsSetup, OpenRegistration: s.options.OpenRegistration}, err
}

// SetupToken is the secret of the set-up link. It lasts until there is a superuser, or until the server stops.
func (s *Service) SetupToken() string { return s.setupToken }

// Setup creates the first superuser.
func (s *Service) Setup(setup api.Setup) (api.Session, error) {
	refused := api.Forbidden("invalid_setup_token",
		"This set-up link is used or out of date. Until it has a superuser, the server prints a new one at each start.")
	if subtle.ConstantTimeCompare([]byte(setup.Token), []byte(s.setupToken)) != 1 {
		return api.Session{}, refused
	}
	return s.enrol(setup.Login, setup.Name, api.RoleSuperuser, func(tx *store.Tx) (string, error) {
		lacking, err := lacksSuperuser(tx)
		if err == nil && !lacking {
			err = refused
		}
		return "", err
	})
}

func lacksSuperuser(r store.Reader) (bool, error) {
	return store.Value[bool](r, `SELECT NOT EXISTS (SELECT 1 FROM users WHERE role = 'superuser')`)
}

// Register creates the caller's own account. A join code stands in for the limit on each address.
func (s *Service) Register(address string, form api.Registration) (api.Session, error) {
	if form.JoinCode != "" {
		return s.join(address, form)
	}
	if !s.options.OpenRegistration {
		return api.Session{}, api.Forbidden("join_code_required", "Registering here takes a join code. Ask your teacher.")
	}
	if wait := s.registrations.Take(address); wait > 0 {
		return api.Session{}, api.TooMany(wait, "rate_limited",
			"Someone on your network registered a short while ago. Try later, or ask your teacher for a join code.")
	}
	session, err := s.enrol(form.Login, form.Name, api.RoleUser, func(*store.Tx) (string, error) { return "", nil })
	if err != nil {
		s.registrations.Refund(address)
	}
	return session, err
}

func (s *Service) join(address string, form api.Registration) (api.Session, error) {
	if wait := s.byAddress.Take(address); wait > 0 {
		return api.Session{}, api.TooMany(wait, "rate_limited", "There have been too many wrong codes. Wait a moment.")
	}
	_, err := codeOwner(s.db, form.JoinCode)
	if _, wrong := errors.AsType[*api.Error](err); !wrong {
		s.byAddress.Refund(address)
	}
	if err != nil {
		return api.Session{}, err
	}
	return s.enrol(form.Login, form.Name, api.RoleUser, func(tx *store.Tx) (string, error) {
		return takeSeat(tx, form.JoinCode)
	})
}

// enrol creates an account and signs it in, if admit agrees. admit also names who vouches for it, if anyone.
func (s *Service) enrol(
	login api.Login, name string, role api.Role, admit func(*store.Tx) (sponsor string, err error),
) (session api.Session, err error) {
	created, err := newAccount(login.Username, name, role)
	if err != nil {
		return session, err
	}
	if err := mustBeFree(s.db, created.Username); err != nil {
		return session, err
	}
	if created.passwordHash, err = s.hashPassword(login.Password); err != nil {
		return session, err
	}
	err = s.db.Write(func(tx *store.Tx) (err error) {
		if created.createdBy, err = admit(tx); err != nil {
			return err
		}
		if err := created.insert(tx); err != nil {
			return err
		}
		session, err = s.auth.StartSession(tx, created.ID, auth.Site, login.GuestToken)
		return err
	})
	return session, err
}
