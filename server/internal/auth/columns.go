package auth

import (
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// These select from the table users, named u, what PersonFields and UserFields read.
const (
	PersonColumns = "u.id, coalesce(u.username, ''), u.name"
	UserColumns   = PersonColumns + ", u.role, u.banned, u.parallel, u.created_at"
)

// PersonFields says where PersonColumns go.
func PersonFields(p *api.Person) []any { return []any{&p.ID, &p.Username, &p.Name} }

// UserFields says where UserColumns go.
func UserFields(u *api.User) []any {
	return append(PersonFields(&u.Person), &u.Role, &u.Banned, &u.ParallelSubmissions, store.Time(&u.CreatedAt))
}
