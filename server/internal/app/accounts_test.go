package app_test

import (
	"bytes"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestSetupLinkWorksOnce(t *testing.T) {
	t.Parallel()
	s := start(t)
	form := object{"username": "intruder", "password": "long enough", "token": "a guess"}
	equal(t, "needs set-up", call[api.Site](s.Client, "GET site", nil).NeedsSetup, true)
	s.Do("POST setup", form).Refused(403, "invalid_setup_token")
	equal(t, "role", s.Root().Session.User.Role, api.RoleSuperuser)
	form["token"] = s.SetupToken
	s.Do("POST setup", form).Refused(403, "invalid_setup_token")
	equal(t, "needs set-up", call[api.Site](s.Client, "GET site", nil).NeedsSetup, false)
}

func TestRegistration(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	root.Publish("sum", 1)
	guest := s.Guest()
	work := guest.Submit("sum", sum)
	form := func(username, code string) object {
		return object{"username": username, "password": "long enough", "join_code": code, "guest_token": guest.Token}
	}

	s.Do("POST register", object{"username": "ada", "password": "short"}).Refused(400, "invalid_password", "8")
	s.Do("POST register", form("<ada>", "")).Refused(400, "invalid_username")
	s.Do("POST register", form("ROOT", "")).Refused(409, "username_taken")
	ada := s.In(call[api.Session](s.Client, "POST register", form("Ада", ""))) // refusals did not use up the hour
	equal(t, "her work as a guest", call[api.Problems](ada, "GET problems", nil).Problems[0].Standing.RunID, work.RunID)
	s.SignIn(" АДА ", "long enough")
	s.Do("POST register", form("grace", "")).Refused(429, "rate_limited", "join code")

	teacher := root.Enrol("teacher", api.RoleTeacher)
	code := call[api.JoinCode](teacher, "POST join-codes", api.NewJoinCode{Seats: 2}).Code
	s.Do("POST register", form("grace", "WRONG")).Refused(403, "invalid_join_code")
	s.Do("POST register", form("grace", code)).OK()
	s.Do("POST register", form("alan", strings.ToLower(code[:5]+" "+code[5:]))).OK()
	s.Do("POST register", form("edsger", code)).Refused(403, "invalid_join_code")
	page := call[api.Users](teacher, "GET users?limit=1", nil)
	rest := call[api.Users](teacher, "GET users?limit=1&after="+page.Next, nil)
	equal(t, "the teacher's students", []string{page.Users[0].Username, rest.Users[0].Username, rest.Next}, []string{"alan", "grace", ""})

	start(t, "--registration=code").Do("POST register", form("ada", "")).Refused(403, "join_code_required")
}

func TestRosterIsAllOrNothing(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	root.Do("POST rosters", "username\nada\n\nAda\n").Refused(409, "username_taken", "Line 4")
	roster := call[api.Roster](root, "POST rosters", "username,name,password\nada,Ada,\nalan,Alan,his own choice\n")
	equal(t, "name", root.SignIn("ada", roster.Accounts[0].Password).Session.User.Name, "Ada")
	root.SignIn("alan", "his own choice")
}

func TestRoles(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	admin, teacher := root.Enrol("admin", api.RoleAdmin), root.Enrol("teacher", api.RoleTeacher)
	teacher.Do("POST users", api.NewUser{Username: "friend", Role: api.RoleTeacher}).Refused(403, "forbidden")
	admin.Do("PATCH users/teacher", object{"role": "admin"}).Refused(403, "forbidden")
	admin.Do("PATCH users/teacher", object{"role": "guest"}).Refused(400, "invalid_role")

	teacher.Publish("sum", 2)
	ws := teacher.Dial()
	admin.Do("PATCH users/teacher", object{"role": "user"}).OK()
	equal(t, "the open socket's end", ws.Next(api.ServerError).Error.Code, "role_changed")
	equal(t, "a former teacher's view", teacher.Submit("sum", sum).Result.Cases[1].Stdout, "")
}

func TestRevocationTakesEffectAtOnce(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	for username, c := range map[string]struct {
		request string
		body    any
		status  int
		code    string
	}{
		"banned": {"PATCH users/banned", object{"banned": true}, 403, "banned"},
		"out":    {"DELETE users/out/sessions", nil, 401, "token_revoked"},
		"reset":  {"POST users/reset/password", nil, 401, "token_revoked"},
	} {
		user := root.Enrol(username, api.RoleUser)
		key := user.Holding(call[api.Key](user, "POST keys", api.NewKey{Name: "script"}).Token)
		holders := []client{user, key, embedSession(user)}
		var sockets []*servertest.Socket
		var runIDs []string
		for _, holder := range holders {
			ws := s.Dial()
			ws.Send(object{"type": "auth", "token": holder.Token})
			ws.Send(run("input('?')"))
			sockets, runIDs = append(sockets, ws), append(runIDs, ws.Next(api.ServerOutput).ID)
		}

		root.Do(c.request, c.body).OK()
		s.Do("POST sessions/refresh", api.Refresh{RefreshToken: user.Session.RefreshToken}).Refused(c.status, c.code)
		for i, holder := range holders {
			holder.Do("POST runs", python("pass", "")).Refused(c.status, c.code)
			equal(t, "the socket's last message", sockets[i].Next(api.ServerError).Error.Code, c.code)
			if _, err := sockets[i].Receive(); !websocket.IsCloseError(err, api.CloseRevoked) {
				t.Errorf("the socket ended with %v", err)
			}
			equal(t, "its run", call[api.Run](s.Client, "GET runs/"+runIDs[i]+"?wait=true", nil).Status, api.RunCancelled)
		}
		if username == "banned" {
			s.Do("POST sessions", api.Login{Username: username, Password: user.Password}).Refused(403, "banned")
			root.Do(c.request, object{"banned": false}).OK()
			key.Do("GET me", nil).Refused(401, "token_revoked")
			s.SignIn(username, user.Password)
		}
	}
}

func TestKeysAndPasswords(t *testing.T) {
	t.Parallel()
	s := start(t)
	user := s.Root().Enrol("user", api.RoleUser)
	key := call[api.Key](user, "POST keys", api.NewKey{Name: "script"})
	script := s.Holding(key.Token)
	equal(t, "the key's owner", call[api.User](script, "GET me", nil).Username, "user")
	equal(t, "a listed key's token", call[api.Keys](user, "GET keys", nil).Keys[0].Token, "")
	script.Do("POST keys", api.NewKey{Name: "another"}).Refused(403, "session_required")
	user.Do("DELETE keys/"+key.ID, nil).OK()
	script.Do("GET me", nil).Refused(401, "token_revoked")

	elsewhere := s.SignIn("user", user.Password)
	user.Do("PUT me/password", api.PasswordChange{Current: user.Password, New: "a new password"}).OK()
	user.Do("GET me", nil).OK()
	elsewhere.Do("GET me", nil).Refused(401, "token_revoked")
	s.Do("POST sessions", api.Login{Username: "user", Password: user.Password}).Refused(401, "invalid_credentials")
}

func TestSessionInACookie(t *testing.T) {
	t.Parallel()
	s := start(t, "--public-url=https://judge.example.edu")
	user := s.Root().Enrol("user", api.RoleUser)
	login := s.Do("POST sessions", api.Login{Username: "user", Password: user.Password, Cookie: true}).OK()
	cookie, err := http.ParseSetCookie(login.Header.Get("Set-Cookie"))
	check(t, err)
	equal(t, "cookie", []any{cookie.HttpOnly, cookie.Secure, cookie.SameSite}, []any{true, true, http.SameSiteStrictMode})
	renewed := s.With("Cookie", cookie.Name+"="+cookie.Value).Do("POST sessions/refresh", "{}").OK()
	if bytes.Contains(append(login.Body, renewed.Body...), []byte("tryout_refresh")) || renewed.Header.Get("Set-Cookie") == "" {
		t.Errorf("the refresh token left the cookie: %s", renewed.Body)
	}
}

func TestPeopleAreFoundByNameInAnyCase(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	root.Do("POST rosters", "username,name\ns1,Иван [Ю]\ns2,Émile\n").OK()
	for search, want := range map[string]int{"иВАН": 1, "éM": 1, "[ю]": 1, "S": 2, "*": 0, "?": 0, "": 3} {
		equal(t, search, len(call[api.Users](root, "GET users?search="+url.QueryEscape(search), nil).Users), want)
	}
}
