package accounts

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// List returns a page of the accounts whose username or name holds search.
// A teacher sees only those made by their class lists and join codes.
func (s *Service) List(caller auth.Caller, search, after string, limit int) (api.Users, error) {
	users, err := store.All(s.db, auth.UserFields, `SELECT `+auth.UserColumns+` FROM users u
		WHERE u.username > ? AND (? OR u.created_by = ?)
			AND (instr(u.username, ?) OR u.name GLOB ?)
		ORDER BY u.username LIMIT ?`, after, caller.Is(api.RoleAdmin), caller.ID, canonical(search), holding(search), limit+1)
	if len(users) > limit {
		return api.Users{Users: users[:limit], Next: users[limit-1].Username}, err
	}
	return api.Users{Users: users}, err
}

// holding is a GLOB pattern for the names that hold text in any letter case. SQLite's own lower and LIKE know only ASCII.
func holding(text string) string {
	pattern := "*"
	for _, r := range fmt.Sprintf("%.*s", maxNameLength+1, text) {
		if unicode.IsLetter(r) || strings.ContainsRune("*?[", r) {
			pattern += string([]rune{'[', r, unicode.ToLower(r), unicode.ToUpper(r), ']'})
		} else {
			pattern += string(r)
		}
	}
	return pattern + "*"
}

// Create makes an account of a lower role than the caller's.
func (s *Service) Create(caller auth.Caller, request api.NewUser) (api.Credentials, error) {
	created, credentials, err := s.prepare(caller, request)
	if err != nil {
		return credentials, err
	}
	return credentials, s.db.Write(created.insert)
}

func (s *Service) prepare(caller auth.Caller, request api.NewUser) (account, api.Credentials, error) {
	role := cmp.Or(request.Role, api.RoleUser)
	if err := mayGrant(caller, role); err != nil {
		return account{}, api.Credentials{}, err
	}
	created, err := newAccount(request.Username, request.Name, role)
	if err != nil {
		return account{}, api.Credentials{}, err
	}
	created.createdBy = caller.ID
	credentials := api.Credentials{User: created.User}
	if request.Password == "" {
		credentials.Password, created.passwordHash, err = generatePassword()
	} else {
		created.passwordHash, err = s.hashPassword(request.Password)
	}
	return created, credentials, err
}

// Change alters the account of someone of a lower role. A ban also ends their sessions and keys.
func (s *Service) Change(caller auth.Caller, id string, change api.UserChange) (api.User, error) {
	if change.Role != nil {
		if err := mayGrant(caller, *change.Role); err != nil {
			return api.User{}, err
		}
	}
	if change.Name != nil {
		name, err := cleanName(*change.Name)
		if err != nil {
			return api.User{}, err
		}
		change.Name = &name
	}
	err := s.actOn(caller, id, func(tx *store.Tx, userID string) error {
		err := tx.Exec(`UPDATE users SET name = coalesce(?, name), role = coalesce(?, role), banned = coalesce(?, banned),
			parallel = coalesce(?, parallel) WHERE id = ?`,
			change.Name, change.Role, change.Banned, change.ParallelSubmissions, userID)
		if err != nil || change.Banned == nil || !*change.Banned {
			return err
		}
		return auth.Revoke(tx, userID, "")
	})
	if err != nil {
		return api.User{}, err
	}
	return s.Find(id)
}

// ForceLogout ends all the sessions and keys of someone of a lower role.
func (s *Service) ForceLogout(caller auth.Caller, id string) error {
	return s.actOn(caller, id, func(tx *store.Tx, userID string) error { return auth.Revoke(tx, userID, "") })
}

func (s *Service) actOn(caller auth.Caller, id string, act func(tx *store.Tx, userID string) error) error {
	var target account
	err := s.db.Write(func(tx *store.Tx) (err error) {
		if target, err = subordinate(tx, caller, id); err != nil {
			return err
		}
		return act(tx, target.ID)
	})
	if err == nil {
		s.auth.Changed(target.ID)
	}
	return err
}

// subordinate finds an account that the caller may act on.
func subordinate(r store.Reader, caller auth.Caller, id string) (account, error) {
	target, err := findAccount(r, id)
	switch {
	case err != nil:
		return target, err
	case !caller.Outranks(target.Role):
		return target, api.Forbidden("forbidden", "You may act only on someone of a lower role.")
	case !caller.Is(api.RoleAdmin) && target.createdBy != caller.ID:
		return target, api.Forbidden("forbidden", "A teacher may act only on their own students' accounts.")
	}
	return target, nil
}

// Only a superuser can make an equal, or there could never be a second one.
func mayGrant(caller auth.Caller, role api.Role) error {
	if auth.Rank(role) < auth.Rank(api.RoleUser) {
		return api.Invalid("invalid_role", "%.30q is not a role: use user, teacher, admin or superuser.", role)
	}
	if !caller.Outranks(role) && !caller.Is(api.RoleSuperuser) {
		return api.Forbidden("forbidden", "You may give only a role lower than your own.")
	}
	return nil
}
