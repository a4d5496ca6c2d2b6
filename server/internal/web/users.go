package web

import (
	"io"
	"net/http"

	"github.com/tryout-judge/tryout/server/internal/api"
)

const maxClassList = 2 << 20

func (s *Server) userRoutes() []route {
	return []route{
		{"GET users", teacher, "List accounts; for a teacher, their own students'", reply(s.listUsers).paged().
			query("search", "Part of a username or a name.")},
		{"POST users", teacher, "Create an account of a lower role", exchange(func(c *call, in api.NewUser) (api.Credentials, error) {
			return s.Accounts.Create(c.caller, in)
		}).status(http.StatusCreated)},
		{"POST rosters", teacher, "Create accounts from a class list", reply(s.importRoster).takes(maxClassList, "text/csv").
			status(http.StatusCreated)},
		{"PATCH users/:name", admin, "Rename, promote, ban or unban someone", exchange(func(c *call, in api.UserChange) (api.User, error) {
			return s.Accounts.Change(c.caller, c.Param("name"), in)
		})},
		{"DELETE users/:name/sessions", admin, "End all of someone's sessions and keys", act(func(c *call) error {
			return s.Accounts.ForceLogout(c.caller, c.Param("name"))
		})},
		{"POST users/:name/password", teacher, "Reset someone's password", reply(func(c *call) (api.Credentials, error) {
			return s.Accounts.ResetPassword(c.caller, c.Param("name"))
		})},
		{"GET join-codes", teacher, "List your join codes", reply(func(c *call) (api.JoinCodes, error) {
			return s.Accounts.JoinCodes(c.caller)
		})},
		{"POST join-codes", teacher, "Create a join code", exchange(func(c *call, in api.NewJoinCode) (api.JoinCode, error) {
			return s.Accounts.CreateJoinCode(c.caller, in)
		}).status(http.StatusCreated)},
		{"DELETE join-codes/:code", teacher, "Withdraw a join code", act(func(c *call) error {
			return s.Accounts.DeleteJoinCode(c.caller, c.Param("code"))
		})},
	}
}

func (s *Server) listUsers(c *call) (api.Users, error) {
	limit, err := c.pageSize()
	if err != nil {
		return api.Users{}, err
	}
	return s.Accounts.List(c.caller, c.Query("search"), c.Query("after"), limit)
}

func (s *Server) importRoster(c *call) (api.Roster, error) {
	list, err := io.ReadAll(c.body())
	if err != nil {
		return api.Roster{}, err
	}
	return s.Accounts.Import(c.caller, list)
}
