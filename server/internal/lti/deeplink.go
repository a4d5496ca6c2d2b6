package lti

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const linkType = "ltiResourceLink"

// A picker holds what a platform said when it sent an instructor to choose a problem.
type picker struct {
	ReturnURL      string   `json:"deep_link_return_url"`
	AcceptTypes    []string `json:"accept_types"`
	AcceptLineItem *bool    `json:"accept_lineitem"`
	// Data is the platform's own, and goes back as it came.
	Data json.RawMessage `json:"data,omitempty"`
}

func checkPicker(server string, m message, who standing) error {
	if !who.instructor {
		return refuse("not_instructor", "Only an instructor of the course may choose a problem. The platform gave these roles: %.500s.",
			cmp.Or(strings.ReplaceAll(strings.Join(m.Roles, ", "), vocabulary, ""), "none"))
	}
	if !slices.Contains(m.Picker.AcceptTypes, linkType) {
		return refuse("placement", "This place in the platform does not accept an %s. Add Tryout as an activity or an assignment.", linkType)
	}
	if err := checkAddress(server, m.Picker.ReturnURL); err != nil {
		return refuse("message", "The picker's return address %v.", err)
	}
	return nil
}

// Choose answers the platform that sent the caller to choose a problem.
func (s *Service) Choose(server string, caller auth.Caller, choice api.LTIChoice) (api.LTILink, error) {
	type errand struct {
		picker     picker
		platform   api.LTISettings
		deployment string
	}
	e, err := store.One(s.options.DB, func(e *errand) []any {
		return []any{store.JSON{Of: &e.picker}, store.JSON{Of: &e.platform}, &e.deployment}
	}, `SELECT l.picker, p.settings, c.deployment FROM lti_launches l, lti_courses c JOIN lti_platforms p ON p.id = c.platform_id
		WHERE l.credential_id = ? AND l.picker IS NOT NULL AND c.id = ?`, caller.Credential, caller.Course)
	if err != nil {
		return api.LTILink{}, store.OrMissing(err, api.Forbidden("forbidden", "Choose a problem from a platform's content picker."))
	}
	items := []any{}
	if choice.Problem != "" {
		item, err := s.linkTo(server, caller, choice.Problem, e.picker)
		if err != nil {
			return api.LTILink{}, err
		}
		items = append(items, item)
	}
	claims := map[string]any{
		"nonce": rand.Text(),
		"https://purl.imsglobal.org/spec/lti/claim/message_type":     "LtiDeepLinkingResponse",
		"https://purl.imsglobal.org/spec/lti/claim/version":          version,
		"https://purl.imsglobal.org/spec/lti/claim/deployment_id":    e.deployment,
		"https://purl.imsglobal.org/spec/lti-dl/claim/content_items": items,
	}
	if e.picker.Data != nil {
		claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] = e.picker.Data
	}
	signed, err := s.key.sign(e.platform.ClientID, e.platform.Issuer, claims)
	return api.LTILink{URL: e.picker.ReturnURL, JWT: signed}, err
}

func (s *Service) linkTo(server string, caller auth.Caller, problem string, p picker) (map[string]any, error) {
	entry, err := s.options.Problems.Find(caller, problem)
	if err != nil {
		return nil, err
	}
	if !entry.Published() {
		return nil, api.Conflict("lti_unpublished", "Publish the problem first: students cannot open it yet.")
	}
	grant, err := s.key.grant(entry.ID)
	title := cmp.Or(entry.Title, entry.ID)
	item := map[string]any{
		"type": linkType, "title": title, "url": toolAt(server).LaunchURL,
		"custom": map[string]string{"problem": entry.ID, "problem_key": grant},
	}
	if p.AcceptLineItem == nil || *p.AcceptLineItem {
		item["lineItem"] = map[string]any{"label": title, "scoreMaximum": fullMarks, "resourceId": entry.ID}
	}
	return item, err
}
