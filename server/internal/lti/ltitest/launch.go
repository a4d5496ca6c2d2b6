package ltitest

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

const (
	core        = "https://purl.imsglobal.org/spec/lti/claim/"
	deepLinking = "https://purl.imsglobal.org/spec/lti-dl/claim/"
	gradeClaim  = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
	roles       = "http://purl.imsglobal.org/vocab/lis/v2/"
)

// A Visit is someone's opening of an activity, or of the picker that makes one.
type Visit struct {
	User string `json:"user"`
	// Role is one in the course, and Learner by default.
	Role   string `json:"role"`
	Course string `json:"course"`
	Link   string `json:"link"`
	// Pick asks the tool what the link should hold.
	Pick bool `json:"pick"`
	// Problem is a custom parameter set by hand.
	Problem string `json:"problem"`
	// Ungraded leaves the gradebook out of the launch.
	Ungraded bool `json:"ungraded"`
	// Return is the address of the way back, and by default the platform's own.
	Return string `json:"return"`
	// Storage offers the tool the platform's own storage.
	Storage bool `json:"storage"`
	// Fault is the name of one of Faults.
	Fault string `json:"fault"`
}

// A link is an activity that the tool has described.
type link struct {
	Type     string            `json:"type"`
	Title    string            `json:"title"`
	URL      string            `json:"url"`
	Custom   map[string]string `json:"custom"`
	LineItem *struct {
		ScoreMaximum float64 `json:"scoreMaximum"`
	} `json:"lineItem"`
}

// A draft is a launch before it is signed.
type draft struct {
	claims map[string]any
	key    jose.SigningKey
	form   url.Values
}

// Initiation gives the form with which the platform sends a visitor to the tool's login address.
func (p *Platform) Initiation(v Visit) url.Values {
	defer p.lock()()
	hint, _ := json.Marshal(v) // strings and booleans
	form := url.Values{
		"iss": {p.URL}, "login_hint": {v.User}, "lti_message_hint": {string(hint)},
		"client_id": {ClientID}, "lti_deployment_id": {Deployment}, "target_link_uri": p.tool.RedirectURLs,
	}
	if v.Storage {
		form.Set("lti_storage_target", "storage")
	}
	if spoil := faultNamed(v.Fault).login; spoil != nil {
		spoil(form)
	}
	return form
}

// Authorize answers the tool's authentication request with the form to post to its redirect_uri.
func (p *Platform) Authorize(query url.Values) (url.Values, error) {
	defer p.lock()()
	var v Visit
	err := json.Unmarshal([]byte(query.Get("lti_message_hint")), &v)
	if err = errors.Join(err, (rules{
		"an ID token":               query.Get("scope") == "openid" && query.Get("response_type") == "id_token",
		"a silent form post":        query.Get("response_mode") == "form_post" && query.Get("prompt") == "none",
		"the client's ID":           query.Get("client_id") == ClientID,
		"a registered redirect_uri": slices.Contains(p.tool.RedirectURLs, query.Get("redirect_uri")),
		"the login_hint unchanged":  query.Get("login_hint") == v.User,
		"a state and a nonce":       query.Get("state") != "" && query.Get("nonce") != "",
	}).check()); err != nil {
		return nil, err
	}
	d := draft{p.claims(v, query.Get("nonce")), jose.SigningKey{Algorithm: jose.RS256, Key: p.key}, url.Values{"state": query["state"]}}
	if spoil := faultNamed(v.Fault).launch; spoil != nil {
		spoil(&d)
	}
	signer, err := jose.NewSigner(d.key, nil)
	if err != nil {
		return nil, err
	}
	token, err := jwt.Signed(signer).Claims(d.claims).Serialize()
	d.form.Set("id_token", token)
	return d.form, err
}

// claims gives everyone the same e-mail address and, as Canvas may, the institution's role Instructor.
func (p *Platform) claims(v Visit, nonce string) map[string]any {
	now := time.Now().Unix()
	claims := map[string]any{
		"iss": p.URL, "aud": ClientID, "sub": v.User, "nonce": nonce, "iat": now, "exp": now + 60,
		"name": v.User, "email": "everyone@example.edu",
		core + "version": "1.3.0", core + "deployment_id": Deployment, core + "target_link_uri": p.tool.RedirectURLs[0],
		core + "roles":   []string{roles + "institution/person#Instructor", roles + "membership#" + cmp.Or(v.Role, "Learner")},
		core + "context": map[string]string{"id": v.Course, "title": v.Course},
	}
	if v.Pick {
		claims[core+"message_type"] = "LtiDeepLinkingRequest"
		claims[deepLinking+"deep_linking_settings"] = map[string]any{
			"deep_link_return_url": p.URL + "/picked", "accept_types": []string{"ltiResourceLink"},
			"accept_presentation_document_targets": []string{"iframe"}, "data": v.Link,
		}
		return claims
	}
	claims[core+"message_type"] = "LtiResourceLinkRequest"
	claims[core+"resource_link"] = map[string]string{"id": v.Link}
	claims[core+"launch_presentation"] = map[string]string{"return_url": cmp.Or(v.Return, p.URL)}
	held := p.links[v.Link]
	if v.Problem != "" {
		held.Custom = map[string]string{"problem": v.Problem}
	}
	claims[core+"custom"] = held.Custom
	if !v.Ungraded && (v.Problem != "" || held.LineItem != nil) {
		claims[gradeClaim] = map[string]any{"scope": []string{scoreScope}, "lineitem": p.URL + "/items/" + v.Link + "?type_id=1"}
	}
	return claims
}

// TakeLink checks the tool's answer to a picker, stores the link if there is one, and returns its title.
func (p *Platform) TakeLink(token string) (title string, err error) {
	defer p.lock()()
	var answer struct {
		Nonce      string `json:"nonce"`
		Type       string `json:"https://purl.imsglobal.org/spec/lti/claim/message_type"`
		Version    string `json:"https://purl.imsglobal.org/spec/lti/claim/version"`
		Deployment string `json:"https://purl.imsglobal.org/spec/lti/claim/deployment_id"`
		Items      []link `json:"https://purl.imsglobal.org/spec/lti-dl/claim/content_items"`
		Link       string `json:"https://purl.imsglobal.org/spec/lti-dl/claim/data"`
	}
	if err := p.fromTool(token, jwt.Expected{AnyAudience: jwt.Audience{p.URL}}, &answer); err != nil {
		return "", err
	}
	if err := (rules{
		"a deep linking response": answer.Type == "LtiDeepLinkingResponse" && answer.Version == "1.3.0" && answer.Nonce != "",
		"the deployment":          answer.Deployment == Deployment,
		"the data unchanged":      answer.Link != "",
		"at most one item":        len(answer.Items) <= 1,
	}).check(); err != nil || len(answer.Items) == 0 {
		return "", err
	}
	item := answer.Items[0]
	p.links[answer.Link] = item
	return item.Title, rules{
		"a link to the tool": item.Type == "ltiResourceLink" && slices.Contains(p.tool.RedirectURLs, item.URL),
		"a positive maximum": item.LineItem == nil || item.LineItem.ScoreMaximum > 0,
	}.check()
}
