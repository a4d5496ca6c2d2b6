package accounts

import (
	"crypto/rand"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/bcrypt"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	minPasswordLength = 8
	maxPasswordBytes  = 72 // all that bcrypt reads
)

func checkPassword(password string) error {
	if utf8.RuneCountInString(password) < minPasswordLength || len(password) > maxPasswordBytes {
		return api.Invalid("invalid_password", "A password has at least %d characters and at most %d bytes.",
			minPasswordLength, maxPasswordBytes)
	}
	return nil
}

// slowly runs a password hash. Only half the cores may, so that a rush of sign-ins does not stall runs.
func (s *Service) slowly(hash func()) {
	s.hashing <- struct{}{}
	defer func() { <-s.hashing }()
	hash()
}

func (s *Service) hashPassword(password string) (string, error) {
	err := checkPassword(password)
	if err != nil {
		return "", err
	}
	var hash []byte
	s.slowly(func() { hash, err = bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost) })
	return string(hash), err
}

func (s *Service) matches(hash, password string) (ok bool) {
	s.slowly(func() { ok = bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil })
	return ok
}

// Eighty random bits cannot be guessed however cheap the hash, and a cheap one lets a whole class sign in at once.
func generatePassword() (password, hash string, err error) {
	text := strings.ToLower(rand.Text())
	password = strings.Join([]string{text[:4], text[4:8], text[8:12], text[12:16]}, "-")
	digest, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.MinCost)
	return password, string(digest), err
}

// ChangePassword replaces the caller's password, and ends their other sessions and their keys.
func (s *Service) ChangePassword(caller auth.Caller, change api.PasswordChange) error {
	own, err := findAccount(s.db, caller.ID)
	if err != nil {
		return err
	}
	forgive, err := s.throttle(own.Username, caller.Address)
	if err != nil {
		return err
	}
	if !s.matches(own.passwordHash, change.Current) {
		return api.Forbidden("wrong_password", "That is not your current password.")
	}
	forgive()
	hash, err := s.hashPassword(change.New)
	if err != nil {
		return err
	}
	defer s.auth.Changed(own.ID)
	return s.db.Write(func(tx *store.Tx) error { return setPassword(tx, own.ID, hash, caller.Credential) })
}

// ResetPassword gives someone of a lower role a generated password, and ends their sessions and keys.
func (s *Service) ResetPassword(caller auth.Caller, id string) (api.Credentials, error) {
	credentials, err := resetPassword(s.db, func(tx *store.Tx) (account, error) { return subordinate(tx, caller, id) })
	if err == nil {
		s.auth.Changed(credentials.User.ID)
	}
	return credentials, err
}

// Recover is ResetPassword for whoever has the data folder, who may act on anyone.
func Recover(db *store.DB, username string) (api.Credentials, error) {
	return resetPassword(db, func(tx *store.Tx) (account, error) { return findAccount(tx, username) })
}

func resetPassword(db *store.DB, find func(*store.Tx) (account, error)) (api.Credentials, error) {
	password, hash, err := generatePassword()
	if err != nil {
		return api.Credentials{}, err
	}
	var target account
	err = db.Write(func(tx *store.Tx) (err error) {
		if target, err = find(tx); err != nil {
			return err
		}
		return setPassword(tx, target.ID, hash, "")
	})
	return api.Credentials{User: target.User, Password: password}, err
}

func setPassword(tx *store.Tx, userID, hash, keepCredential string) error {
	if err := tx.Exec(`UPDATE users SET password_hash = ? WHERE id = ?`, hash, userID); err != nil {
		return err
	}
	return auth.Revoke(tx, userID, keepCredential)
}
