package ltitest

import (
	"net/url"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// Settings are what an admin enters to register the platform by hand.
func (p *Platform) Settings() api.LTISettings {
	return api.LTISettings{
		Issuer: p.URL, ClientID: ClientID, Deployments: []string{Deployment},
		AuthURL: p.URL + "/auth", TokenURL: p.URL + "/token", KeysURL: p.URL + "/keys",
	}
}

// Login is the request that the tool's page makes of a visit's Initiation.
func (p *Platform) Login(v Visit) api.LTILogin {
	form := p.Initiation(v)
	return api.LTILogin{
		Issuer: form.Get("iss"), LoginHint: form.Get("login_hint"), MessageHint: form.Get("lti_message_hint"), ClientID: form.Get("client_id"),
	}
}

// Launch follows a login's redirect as a browser would, and gives the request that the tool's page then makes.
func (p *Platform) Launch(redirect api.LTIRedirect) (api.LTILaunchRequest, error) {
	address, err := url.Parse(redirect.URL)
	if err != nil {
		return api.LTILaunchRequest{}, err
	}
	form, err := p.Authorize(address.Query())
	return api.LTILaunchRequest{
		IDToken: form.Get("id_token"), State: form.Get("state"), Error: form.Get("error"), Version: form.Get("lti_version"), Proof: redirect.Proof,
	}, err
}
