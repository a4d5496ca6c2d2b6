package lti

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

const (
	clockSkew = time.Minute
	maxName   = 100
)

// A message is the ID token of a launch. It holds no e-mail address, since nothing may depend on one.
type message struct {
	jwt.Claims
	AuthorizedParty string `json:"azp"`
	Nonce           string `json:"nonce"`
	Name            string `json:"name"`
	GivenName       string `json:"given_name"`
	FamilyName      string `json:"family_name"`
	Locale          string `json:"locale"`

	Type       string                     `json:"https://purl.imsglobal.org/spec/lti/claim/message_type"`
	Version    string                     `json:"https://purl.imsglobal.org/spec/lti/claim/version"`
	Deployment string                     `json:"https://purl.imsglobal.org/spec/lti/claim/deployment_id"`
	Target     string                     `json:"https://purl.imsglobal.org/spec/lti/claim/target_link_uri"`
	Roles      []string                   `json:"https://purl.imsglobal.org/spec/lti/claim/roles"`
	Link       struct{ ID string }        `json:"https://purl.imsglobal.org/spec/lti/claim/resource_link"`
	Context    struct{ ID, Title string } `json:"https://purl.imsglobal.org/spec/lti/claim/context"`
	Page       struct {
		Locale    string
		ReturnURL string `json:"return_url"`
	} `json:"https://purl.imsglobal.org/spec/lti/claim/launch_presentation"`
	Custom struct {
		Problem string `json:"problem"`
		Grant   string `json:"problem_key"`
	} `json:"https://purl.imsglobal.org/spec/lti/claim/custom"`
	Grades struct {
		Scope    []string
		LineItem string
	} `json:"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"`
	Picker picker `json:"https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"`
}

// open returns the message that the login's platform sent in answer to it.
func (s *Service) open(l login, idToken string) (m message, err error) {
	signed, err := jose.ParseSignedCompact(idToken, []jose.SignatureAlgorithm{jose.RS256, jose.RS384, jose.RS512})
	if err != nil {
		return m, refuse("signature", "The launch's id_token must be a JWT signed with RS256: %.200v.", err)
	}
	payload, err := s.keySets.verify(l.platform.Settings.KeysURL, signed)
	if err != nil {
		return m, err
	}
	if err := json.Unmarshal(payload, &m); err != nil {
		return m, refuse("message", "The launch's claims cannot be read: %.200v.", err)
	}
	return m, cmp.Or(m.checkToken(l, time.Now()), m.checkContent())
}

// checkToken applies the Security Framework's rules for an ID token.
func (m message) checkToken(l login, now time.Time) error {
	registered := l.platform.Settings
	switch {
	case m.Issuer != registered.Issuer:
		return refuse("issuer", "The launch names the issuer %.200q, but its login named %q. "+
			"Register the platform with the issuer that its launches carry.", m.Issuer, registered.Issuer)
	case !m.Audience.Contains(registered.ClientID):
		return refuse("audience", "The launch is for the client ID %.200q, but the platform is registered with %q.",
			strings.Join(m.Audience, " "), registered.ClientID)
	case m.AuthorizedParty != registered.ClientID && (m.AuthorizedParty != "" || len(m.Audience) > 1):
		return refuse("audience", "The launch's authorized party (azp) is %.200q, but must be the client ID %q.",
			m.AuthorizedParty, registered.ClientID)
	case m.Expiry == nil || m.IssuedAt == nil:
		return refuse("message", "The launch must say when it was issued (iat) and when it expires (exp).")
	case m.ValidateWithLeeway(jwt.Expected{Time: now}, clockSkew) != nil:
		return refuse("clock", "The launch is valid from %s to %s, but Tryout's clock says %s. Check both servers' clocks.",
			clock(m.IssuedAt.Time()), clock(m.Expiry.Time()), clock(now))
	case m.Nonce != l.nonce:
		return refuse("nonce", "The launch does not repeat the nonce of its login. The platform must send it back unchanged.")
	}
	return nil
}

func clock(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// checkContent applies the rules of the message's type.
func (m message) checkContent() error {
	switch {
	case m.Version != version:
		return refuse("version", "The launch is of LTI version %.20q. Set the tool up as LTI 1.3.", m.Version)
	case m.Type != resourceLinkRequest && m.Type != deepLinkingRequest:
		return refuse("message", "Tryout takes no message of the type %.60q. Place it as an activity or as a content picker.", m.Type)
	case m.Subject == "":
		return refuse("anonymous", "The launch does not say who is calling (sub). Sign in to the platform, and turn off anonymous launches.")
	case m.Deployment == "":
		return refuse("message", "The launch has no deployment_id.")
	case m.Roles == nil:
		return refuse("message", "The launch has no roles claim.")
	case m.Type == resourceLinkRequest && m.Link.ID == "":
		return refuse("message", "The launch has no resource_link with an id.")
	case max(len(m.Subject), len(m.Deployment), len(m.Link.ID), len(m.Context.ID)) > maxIdentifier:
		return refuse("message", "One of the launch's IDs is over %d characters.", maxIdentifier)
	}
	return nil
}

// course tells the message's course from the deployment's others. Without a context, as in an older Open edX's picker,
// the link or else the person is a course of its own.
func (m message) course() string {
	switch {
	case m.Context.ID != "":
		return "context " + m.Context.ID
	case m.Type == resourceLinkRequest:
		return "link " + m.Link.ID
	}
	return "person " + m.Subject
}

// problem is named by a custom parameter or, where a platform has none, in the link's address.
func (m message) problem() string {
	if target, err := url.Parse(m.Target); err == nil && m.Custom.Problem == "" {
		return target.Query().Get("problem")
	}
	return strings.TrimSpace(m.Custom.Problem)
}

// lineItem is the address of the activity's gradebook column, if scores may be sent there.
func (m message) lineItem() string {
	if slices.Contains(m.Grades.Scope, scoreScope) {
		return m.Grades.LineItem
	}
	return ""
}

func (m message) personName() string { return oneLine(cmp.Or(m.Name, m.GivenName+" "+m.FamilyName)) }

// oneLine fits a platform's text to the rules for names here.
func oneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return fmt.Sprintf("%.*s", maxName, strings.Join(words, " "))
}
