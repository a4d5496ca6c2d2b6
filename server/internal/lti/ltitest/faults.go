package ltitest

import (
	"net/url"
	"time"

	"github.com/go-jose/go-jose/v4"
)

// A Fault is one way for a launch to be invalid, with the code and some of the words of the refusal that it must get.
type Fault struct {
	Name, Code, Mentions string

	login  func(url.Values)
	launch func(*draft)
}

// Faults lists them. Each spoils a student's visit to an activity.
func Faults() []Fault {
	set := func(claim string, value any) func(*draft) { return func(d *draft) { d.claims[claim] = value } }
	drop := func(claim string) func(*draft) { return func(d *draft) { delete(d.claims, claim) } }
	post := func(field, value string) func(*draft) { return func(d *draft) { d.form.Set(field, value) } }
	begin := func(field, value string) func(url.Values) { return func(form url.Values) { form.Set(field, value) } }
	now := time.Now()
	return []Fault{
		{"unregistered issuer", "unknown_platform", "https://other.example", begin("iss", "https://other.example"), nil},
		{"unregistered client", "unknown_platform", "other-client", begin("client_id", "other-client"), nil},
		{"no login hint", "not_a_launch", "login_hint", begin("login_hint", ""), nil},
		{"LTI 1.1", "version", "LTI 1.3", nil, post("lti_version", "LTI-1p0")},
		{"declined login", "declined", "login_required", nil, post("error", "login_required")},
		{"forged state", "state", "login address", nil, post("state", "lti_state.a.b.c.d.e")},
		{"other issuer", "issuer", "https://other.example", nil, set("iss", "https://other.example")},
		{"other audience", "audience", "other-client", nil, set("aud", "other-client")},
		{"two audiences", "audience", "azp", nil, set("aud", []string{ClientID, "other-client"})},
		{"other party", "audience", "azp", nil, set("azp", "other-client")},
		{"other deployment", "deployment", "deployment-2", nil, set(core+"deployment_id", "deployment-2")},
		{"other nonce", "nonce", "nonce", nil, set("nonce", "guess")},
		{"expired", "clock", "clocks", nil, set("exp", now.Add(-2*time.Minute).Unix())},
		{"from the future", "clock", "clocks", nil, set("iat", now.Add(time.Hour).Unix())},
		{"no expiry", "message", "exp", nil, drop("exp")},
		{"other key", "signature", "key set address", nil, func(d *draft) {
			impostor := newKey()
			impostor.KeyID = d.key.Key.(jose.JSONWebKey).KeyID
			d.key.Key = impostor
		}},
		{"unknown key", "signature", "retired", nil, func(d *draft) {
			renamed := d.key.Key.(jose.JSONWebKey)
			renamed.KeyID = "retired"
			d.key.Key = renamed
		}},
		{"shared secret", "signature", "RS256", nil, func(d *draft) { d.key = jose.SigningKey{Algorithm: jose.HS256, Key: make([]byte, 32)} }},
		{"other version", "version", "1.2.0", nil, set(core+"version", "1.2.0")},
		{"other message", "message", "LtiStartProctoring", nil, set(core+"message_type", "LtiStartProctoring")},
		{"anonymous", "anonymous", "anonymous", nil, drop("sub")},
		{"no roles", "message", "roles", nil, drop(core + "roles")},
		{"no link", "message", "resource_link", nil, drop(core + "resource_link")},
		{"no problem", "no_problem", "problem=ID", nil, drop(core + "custom")},
		{"unknown problem", "no_problem", "<b>gone</b>", nil, set(core+"custom", map[string]string{"problem": "<b>gone</b>"})},
		{"plain gradebook", "message", "https://", nil, set(gradeClaim, map[string]any{
			"scope": []string{scoreScope}, "lineitem": "http://gradebook.invalid/1",
		})},
		{"student's picker", "not_instructor", "membership#Learner", nil, set(core+"message_type", "LtiDeepLinkingRequest")},
		{"picker of files", "placement", "ltiResourceLink", nil, func(d *draft) {
			d.claims[core+"message_type"], d.claims[core+"roles"] = "LtiDeepLinkingRequest", []string{"Instructor"}
			d.claims[deepLinking+"deep_linking_settings"] = map[string]any{"accept_types": []string{"file"}}
		}},
	}
}

// faultNamed returns one that spoils nothing for any other name.
func faultNamed(name string) Fault {
	for _, fault := range Faults() {
		if fault.Name == name {
			return fault
		}
	}
	return Fault{}
}
