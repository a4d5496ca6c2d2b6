package servertest

import (
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/lti/ltitest"
)

// A Campus is a learning platform with which a server is registered.
type Campus struct {
	*ltitest.Platform
	Registration api.LTIPlatform
	// Browser is a visitor of the server.
	Browser Client
}

// Campus starts a platform, and has an admin register it by hand.
func (c Client) Campus() *Campus {
	c.T.Helper()
	p := ltitest.Start()
	c.T.Cleanup(p.Close)
	campus := &Campus{Platform: p, Registration: Call[api.LTIPlatform](c, "POST lti/platforms", p.Settings())}
	campus.Follow(c)
	return campus
}

// Follow tells the platform the server's present address.
func (c *Campus) Follow(admin Client) {
	tool := Call[api.LTIOverview](admin, "GET lti/platforms", nil).Tool
	c.Install(ltitest.Tool{LoginURL: tool.LoginURL, RedirectURLs: []string{tool.LaunchURL}, KeysURL: tool.KeysURL})
	c.Browser = admin.Holding("")
}

func (c *Campus) login(v ltitest.Visit) Response { return c.Browser.Do("POST lti/logins", c.Login(v)) }

func (c *Campus) authorize(login Response) api.LTILaunchRequest {
	c.Browser.T.Helper()
	request, err := c.Launch(decode[api.LTIRedirect](login))
	Check(c.Browser.T, err)
	return request
}

// Prepare does what the browser does up to the last step, and returns the request for that.
func (c *Campus) Prepare(v ltitest.Visit) api.LTILaunchRequest { return c.authorize(c.login(v)) }

// Try returns the answer to a launch, or to its login if that was refused.
func (c *Campus) Try(v ltitest.Visit) Response {
	login := c.login(v)
	if login.Refusal().Code != "" {
		return login
	}
	return c.Browser.Do("POST lti/launches", c.authorize(login))
}

// Enter returns the visitor in their course session.
func (c *Campus) Enter(v ltitest.Visit) Client {
	c.Browser.T.Helper()
	return c.Browser.In(decode[api.LTILaunch](c.Try(v)).Session)
}
