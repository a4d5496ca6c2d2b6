package accounts

import (
	"crypto/rand"
	"errors"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const maxNameLength, maxUsernameLength = 100, 64

// The length is checked apart: counted repeats of these classes would cost every process 10 ms at its start.
var usernamePattern = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._@+-]*$`)

func isUsername(name string) bool {
	return utf8.RuneCountInString(name) <= maxUsernameLength && usernamePattern.MatchString(name)
}

// An account is a user's whole row.
type account struct {
	api.User
	passwordHash string
	createdBy    string
}

func canonical(username string) string {
	return strings.ToLower(norm.NFKC.String(strings.TrimSpace(username)))
}

func newAccount(username, name string, role api.Role) (account, error) {
	username = canonical(username)
	if !isUsername(username) {
		return account{}, api.Invalid("invalid_username",
			"%.70q cannot be a username: use up to %d letters, digits and . _ @ + -, starting with a letter or digit.", username, maxUsernameLength)
	}
	name, err := cleanName(name)
	person := api.Person{ID: rand.Text(), Username: username, Name: name}
	return account{User: api.User{Person: person, Role: role, CreatedAt: time.Now().UTC()}}, err
}

func cleanName(name string) (string, error) {
	name = strings.TrimSpace(name)
	if utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, unicode.IsControl) {
		return "", api.Invalid("invalid_name", "A name is one line of at most %d characters.", maxNameLength)
	}
	return name, nil
}

func (a account) insert(tx *store.Tx) error {
	if err := mustBeFree(tx, a.Username); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO users (id, username, name, role, password_hash, created_by, created_at)
		VALUES (?, ?, ?, ?, ?, nullif(?, ''), ?)`,
		a.ID, a.Username, a.Name, a.Role, a.passwordHash, a.createdBy, a.CreatedAt.UnixMilli())
}

func mustBeFree(r store.Reader, username string) error {
	_, err := store.Value[string](r, `SELECT id FROM users WHERE username = ?`, username)
	if err == nil {
		return api.Conflict("username_taken", "The username %q is taken.", username)
	}
	if errors.Is(err, store.ErrNoRow) {
		return nil
	}
	return err
}

// findAccount takes an ID or a username. IDs are upper case and usernames lower, so neither can pass for the other.
func findAccount(r store.Reader, idOrUsername string) (account, error) {
	found, err := store.One(r, func(a *account) []any {
		return append(auth.UserFields(&a.User), &a.passwordHash, &a.createdBy)
	}, `SELECT `+auth.UserColumns+`, u.password_hash, coalesce(u.created_by, '') FROM users u
		WHERE (u.id = ?1 OR u.username = ?2) AND u.role != 'guest' ORDER BY u.id = ?1 DESC`,
		idOrUsername, canonical(idOrUsername))
	return found, store.OrMissing(err, api.NotFound("user_not_found", "There is no user %.70q.", idOrUsername))
}

// Find returns the account with this ID or username.
func (s *Service) Find(idOrUsername string) (api.User, error) {
	found, err := findAccount(s.db, idOrUsername)
	return found.User, err
}
