package web

import (
	"net/http"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// maxLaunch is far above the few kilobytes of a real ID token.
const maxLaunch = 256 << 10

// fromPlatform is for the pages that a platform's own pages post to. They change nothing, and only hand the form to their script.
var fromPlatform = access{tokenless: true, embed: true, anyOrigin: true}

func (s *Server) ltiRoutes() []route {
	page := raw(s.ltiPage, "text/html").takes(maxLaunch, "application/x-www-form-urlencoded")
	server := func(c *call) string { return s.Origins.Server(c.Request) }
	return []route{
		{"GET /lti/login", fromPlatform, "Give the page that begins a login", raw(s.ltiPage, "text/html")},
		{"GET /lti/launch", fromPlatform, "Give a page that says how to launch", raw(s.ltiPage, "text/html")},
		{"POST /lti/login", fromPlatform, "Give the page that begins a login", page},
		{"POST /lti/launch", fromPlatform, "Give the page that takes a launch", page},
		{"GET /lti/keys", fromPlatform, "Give the tool's public keys", raw(func(c *call) error {
			keys, err := s.LTI.PublicKeys()
			if err == nil {
				c.JSON(http.StatusOK, keys)
			}
			return err
		}, "application/json")},
		{"POST lti/logins", newcomer, "Begin a login", exchange(func(c *call, in api.LTILogin) (api.LTIRedirect, error) {
			return s.LTI.Login(server(c), in)
		})},
		{"GET lti/storage", newcomer, "Say where a platform keeps a login's proof", reply(func(c *call) (api.LTIStorage, error) {
			return s.LTI.Storage(c.Query("state"))
		}).query("state", "The login's state.")},
		{"POST lti/launches", newcomer, "Trade a launch for a session", exchange(func(c *call, in api.LTILaunchRequest) (api.LTILaunch, error) {
			launch, err := s.LTI.Launch(server(c), in)
			c.caller.ID = launch.Session.User.ID // for the log
			return launch, err
		}).takes(maxLaunch).status(http.StatusCreated)},
		{"POST lti/links", teacher, "Answer a platform's content picker", exchange(func(c *call, in api.LTIChoice) (api.LTILink, error) {
			return s.LTI.Choose(server(c), c.caller, in)
		})},
		{"GET lti/grades", user, "List the grades of the activity that you launched", reply(func(c *call) (api.LTIGrades, error) {
			return s.LTI.Grades(c.caller)
		})},
		{"POST lti/registrations", newcomer, "Register by invitation", exchange(func(c *call, in api.LTIRegistration) (api.LTIPlatform, error) {
			return s.LTI.Register(c.Request.Context(), server(c), in)
		}).status(http.StatusCreated)},

		{"GET lti/platforms", admin, "List the platforms, and the grades that they refuse", reply(func(c *call) (api.LTIOverview, error) {
			return s.LTI.Overview(server(c))
		})},
		{"POST lti/platforms", admin, "Register a platform by hand", exchange(func(c *call, in api.LTISettings) (api.LTIPlatform, error) {
			return s.LTI.AddPlatform(server(c), in)
		}).status(http.StatusCreated)},
		{"PUT lti/platforms/:name", admin, "Change a platform", exchange(func(c *call, in api.LTISettings) (api.LTIPlatform, error) {
			return s.LTI.ChangePlatform(server(c), c.Param("name"), in)
		})},
		{"DELETE lti/platforms/:name", admin, "Remove a platform", act(func(c *call) error { return s.LTI.RemovePlatform(c.Param("name")) })},
		{"POST lti/invitations", admin, "Invite a platform to register itself", reply(func(c *call) (api.LTIInvitation, error) {
			return s.LTI.Invite(server(c))
		}).status(http.StatusCreated)},
		{"POST lti/retries", admin, "Send all waiting grades now", act(func(*call) error { return s.LTI.Retry() })},
	}
}

func (s *Server) ltiPage(c *call) error {
	c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, c.maxBody)
	if err := c.Request.ParseForm(); err != nil {
		return badForm(err)
	}
	s.Pages.ServeHTTP(c.Writer, c.Request)
	return nil
}
