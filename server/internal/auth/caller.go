// Package auth says who is calling. It issues and checks the tokens of guests, sessions and API keys.
package auth

import (
	"slices"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// A Caller is who sent a request. One without a token has only an Address.
type Caller struct {
	ID   string
	Role api.Role
	// Address is the network that the request came from.
	Address string
	// Credential is the ID of the session or key, which is of this Kind.
	Credential string
	Kind       Kind
	// Parallel lifts the rule of one unfinished submission.
	Parallel bool
	// Course bounds all the rights of a session that a learning platform opened, for the activity with this Problem.
	Course, Problem string
}

// Kind is the kind of a credential.
type Kind string

// The kinds of credential.
const (
	Site Kind = "site"
	// Embed is a session for another site's page. Whoever owns it, it has only a student's rights.
	Embed Kind = "embed"
	Key   Kind = "key"
	// InCourse is a session that a learning platform opened. Its role is the one in that course, never the account's.
	InCourse Kind = "course"
)

// Rank orders roles. It is negative for what is no role.
func Rank(role api.Role) int {
	return slices.Index([]api.Role{api.RoleGuest, api.RoleUser, api.RoleTeacher, api.RoleAdmin, api.RoleSuperuser}, role)
}

// Is reports whether the caller has this role or a higher one.
func (c Caller) Is(role api.Role) bool { return Rank(c.Role) >= Rank(role) }

// Outranks reports whether the caller may act on someone with this role.
func (c Caller) Outranks(role api.Role) bool { return Rank(c.Role) > Rank(role) }

// SignedIn reports whether the caller has an account.
func (c Caller) SignedIn() bool { return c.Is(api.RoleUser) }

// Share is whose turn in the queue the caller's work takes. Guests at one address have one between them.
func (c Caller) Share() string {
	if c.SignedIn() {
		return c.ID
	}
	return c.Address
}
