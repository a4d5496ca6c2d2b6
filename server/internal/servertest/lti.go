package servertest

import (
	"net/url"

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
	campus := &Campus{Platform: p, Registration: Call[api.LTIPlatform](c, "POST lti/platforms", api.LTISettings{
		Issuer: p.URL, ClientID: ltitest.ClientID, Deployments: []string{ltitest.Deployment},
		AuthURL: p.URL + "/auth", TokenURL: p.URL + "/token", KeysURL: p.URL + "/keys",
	})}
	campus.Follow(c)
	return campus
}

// Follow tells the platform the server's present address.
func (c *Campus) Follow(admin Client) {
	tool := Call[api.LTIOverview](admin, "GET lti/platforms", nil).Tool
	c.Install(ltitest.Tool{LoginURL: tool.LoginURL, RedirectURLs: []string{tool.LaunchURL}, KeysURL: tool.KeysURL})
	c.Browser = admin.Holding("")
}

func (c *Campus) login(v ltitest.Visit) Response {
	form := c.Initiation(v)
	return c.Browser.Do("POST lti/logins", api.LTILogin{
		Issuer: form.Get("iss"), LoginHint: form.Get("login_hint"), MessageHint: form.Get("lti_message_hint"), ClientID: form.Get("client_id"),
	})
}

func (c *Campus) authorize(login Response) api.LTILaunchRequest {
	t := c.Browser.T
	t.Helper()
	redirect := decode[api.LTIRedirect](login)
	address, err := url.Parse(redirect.URL)
	Check(t, err)
	form, err := c.Authorize(address.Query())
	Check(t, err)
	return api.LTILaunchRequest{
		IDToken: form.Get("id_token"), State: form.Get("state"), Error: form.Get("error"), Version: form.Get("lti_version"), Proof: redirect.Proof,
	}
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
