package lti

import (
	"context"
	"crypto/rand"
	"net/url"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/origin"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	invitationLife  = 7 * 24 * time.Hour
	invitationToken = "lti_invitation" // its claim is the invitation's ID
)

// Invite makes the address with which one platform can register itself.
func (s *Service) Invite(server string) (api.LTIInvitation, error) {
	id, expiry := rand.Text(), time.Now().Add(invitationLife).UTC()
	invitation := api.LTIInvitation{URL: server + "/lti/register?invitation=" + s.options.Signer.Sign(invitationToken, id), ExpiresAt: expiry}
	return invitation, s.options.DB.Write(func(tx *store.Tx) error {
		if err := tx.Exec(`DELETE FROM lti_invitations WHERE expires_at < ?`, time.Now().UnixMilli()); err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO lti_invitations (id, expires_at) VALUES (?, ?)`, id, expiry.UnixMilli())
	})
}

// Register does LTI Dynamic Registration. It calls no address without an invitation, which a failure leaves usable.
func (s *Service) Register(ctx context.Context, server string, form api.LTIRegistration) (p api.LTIPlatform, err error) {
	spent := refuse("invitation", "This invitation is wrong, used or out of date. Make a new one in Tryout's admin page.")
	claims := s.options.Signer.Verify(invitationToken, form.Invitation)
	if claims == nil {
		return p, spent
	}
	s.registering.Lock()
	defer s.registering.Unlock()
	_, err = store.Value[string](s.options.DB, `SELECT id FROM lti_invitations WHERE id = ? AND expires_at > ?`, claims[0], time.Now().UnixMilli())
	if err != nil {
		return p, store.OrMissing(err, spent)
	}
	settings, endpoint, err := s.discover(ctx, server, form)
	if err != nil {
		return p, err
	}
	var answer struct {
		ClientID string `json:"client_id"`
		Tool     struct {
			Deployment string `json:"deployment_id"`
		} `json:"https://purl.imsglobal.org/spec/lti-tool-configuration"`
	}
	if err := (request{endpoint, form.Token, "application/json", description(server)}).do(ctx, s.client, &answer); err != nil {
		return p, refuse("registration", "The platform did not register Tryout: %v.", err)
	}
	settings.ClientID, settings.Deployments = answer.ClientID, []string{answer.Tool.Deployment}
	err = s.options.DB.Write(func(tx *store.Tx) (err error) {
		if p, err = insertPlatform(tx, server, settings); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM lti_invitations WHERE id = ?`, claims[0])
	})
	return p, err
}

// discover reads the platform's OpenID configuration.
func (s *Service) discover(ctx context.Context, server string, form api.LTIRegistration) (settings api.LTISettings, endpoint string, err error) {
	if form.Configuration == "" {
		return settings, "", refuse("registration", "Paste this address into the platform, where it asks for a tool's registration URL.")
	}
	var c struct {
		Issuer       string `json:"issuer"`
		Auth         string `json:"authorization_endpoint"`
		Token        string `json:"token_endpoint"`
		Keys         string `json:"jwks_uri"`
		Registration string `json:"registration_endpoint"`
		Audience     string `json:"authorization_server"`
	}
	if err = checkAddress(server, form.Configuration); err == nil {
		err = request{url: form.Configuration, token: form.Token}.do(ctx, s.client, &c)
	}
	if err != nil {
		return settings, "", refuse("registration", "The platform's configuration cannot be read: %v.", err)
	}
	// Otherwise any site could claim to be a well-known platform.
	if from := origin.Of(form.Configuration); from == "" || from != origin.Of(c.Issuer) {
		return settings, "", refuse("registration", "The configuration at %s claims the issuer %.200q, which is another site.", from, c.Issuer)
	}
	for _, address := range []string{c.Registration, c.Auth, c.Token, c.Keys} {
		if err := checkAddress(server, address); err != nil {
			return settings, "", refuse("registration", "In the platform's configuration, the address %v.", err)
		}
	}
	_, name, _ := strings.Cut(c.Issuer, "://")
	return api.LTISettings{
		Name: oneLine(name), Issuer: c.Issuer, AuthURL: c.Auth, TokenURL: c.Token, KeysURL: c.Keys, TokenAudience: c.Audience,
	}, c.Registration, nil
}

// description asks for no more than the tool uses: names, and leave to send scores.
func description(server string) map[string]any {
	tool := toolAt(server)
	own, _ := url.Parse(server) // it is the server's own origin
	return map[string]any{
		"application_type": "web", "response_types": []string{"id_token"}, "grant_types": []string{"implicit", "client_credentials"},
		"token_endpoint_auth_method": "private_key_jwt", "scope": scoreScope, "client_name": "Tryout",
		"initiate_login_uri": tool.LoginURL, "redirect_uris": []string{tool.LaunchURL}, "jwks_uri": tool.KeysURL,
		"https://purl.imsglobal.org/spec/lti-tool-configuration": map[string]any{
			"domain": own.Host, "target_link_uri": tool.LaunchURL, "description": "Programming problems, judged as they are submitted.",
			"claims": []string{"iss", "sub", "name", "given_name", "family_name"},
			"messages": []map[string]any{{
				"type": deepLinkingRequest, "target_link_uri": tool.LaunchURL, "label": "Tryout",
				// The first is the specification's name, and the others are Canvas's.
				"placements": []string{"ContentArea", "assignment_selection", "link_selection"},
			}},
			"https://canvas.instructure.com/lti/privacy_level": "name_only",
		},
	}
}
