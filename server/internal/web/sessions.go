package web

import (
	"net/http"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

const (
	cookieName = "tryout_session"
	cookiePath = "/api/v1/sessions/refresh"
)

func (s *Server) sessionRoutes() []route {
	return []route{
		{"POST guests", embedVisitor, "Become a guest", reply(func(*call) (api.Guest, error) {
			_, token := s.Auth.NewGuest()
			return api.Guest{Token: token}, nil
		}).status(http.StatusCreated)},
		{"POST setup", newcomer, "Create the first superuser", exchange(func(c *call, in api.Setup) (api.Session, error) {
			return s.deliver(c, in.Cookie)(s.Accounts.Setup(in))
		}).status(http.StatusCreated)},
		{"POST register", newcomer, "Create your own account", exchange(func(c *call, in api.Registration) (api.Session, error) {
			return s.deliver(c, in.Cookie)(s.Accounts.Register(c.caller.Address, in))
		}).status(http.StatusCreated)},
		{"POST sessions", newcomer, "Sign in", exchange(func(c *call, in api.Login) (api.Session, error) {
			return s.deliver(c, in.Cookie)(s.Accounts.Login(c.caller.Address, in))
		}).status(http.StatusCreated)},
		{"POST sessions/refresh", embedVisitor, "Renew a session", exchange(s.refresh)},
		{"POST sessions/embed", inSession, "Make a session for another site's page", exchange(s.signInEmbed).status(http.StatusCreated)},
		{"DELETE sessions/current", embedUser, "Sign out", act(s.signOut)},
		{"GET me", embedUser, "Read your account", reply(func(c *call) (api.User, error) { return s.Accounts.Find(c.caller.ID) })},
		{"PUT me/password", inSession, "Change your password", exchange(func(c *call, in api.PasswordChange) (api.User, error) {
			if err := s.Accounts.ChangePassword(c.caller, in); err != nil {
				return api.User{}, err
			}
			return s.Accounts.Find(c.caller.ID)
		})},
		{"GET keys", user, "List your API keys", reply(func(c *call) (api.Keys, error) { return s.Auth.Keys(c.caller) })},
		{"POST keys", inSession, "Create an API key", exchange(func(c *call, in api.NewKey) (api.Key, error) {
			return s.Auth.CreateKey(c.caller, in)
		}).status(http.StatusCreated)},
		{"DELETE keys/:name", user, "Revoke an API key", act(func(c *call) error { return s.Auth.RevokeKey(c.caller, c.Param("name")) })},
	}
}

// deliver moves a new session's refresh token into a cookie, if that is wanted.
func (s *Server) deliver(c *call, cookie bool) func(api.Session, error) (api.Session, error) {
	return func(session api.Session, err error) (api.Session, error) {
		c.caller.ID = session.User.ID // for the log
		if err == nil && cookie {
			s.setCookie(c, session.RefreshToken, int(auth.SessionLife.Seconds()))
			session.RefreshToken = ""
		}
		return session, err
	}
}

func (s *Server) setCookie(c *call, value string, maxAge int) {
	http.SetCookie(c.Writer, &http.Cookie{
		Name: cookieName, Value: value, Path: cookiePath, MaxAge: maxAge, HttpOnly: true, SameSite: http.SameSiteStrictMode,
		Secure: strings.HasPrefix(s.Origins.Server(c.Request), "https:"),
	})
}

func (s *Server) refresh(c *call, in api.Refresh) (api.Session, error) {
	// A page on another port of this host gets the cookie sent along, and must not gain by it.
	fromCookie := in.RefreshToken == "" && !c.foreign
	if fromCookie {
		in.RefreshToken, _ = c.Cookie(cookieName) // none is refused like a wrong one
	}
	return s.deliver(c, fromCookie)(s.Auth.Refresh(in.RefreshToken, c.foreign))
}

func (s *Server) signInEmbed(c *call, in api.EmbedLogin) (api.Session, error) {
	if in.Origin != s.Origins.Server(c.Request) {
		if err := s.Origins.CheckEmbed(in.Origin); err != nil {
			return api.Session{}, err
		}
	}
	return s.Auth.StartEmbedSession(c.caller, in.GuestToken)
}

func (s *Server) signOut(c *call) error {
	if c.caller.Kind == auth.Site {
		s.setCookie(c, "", -1)
	}
	return s.Auth.SignOut(c.caller)
}
