package lti

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// maxIdentifier is the specification's bound on the IDs that a platform gives.
const maxIdentifier = 255

const selectPlatforms = `SELECT id, settings, unknown_deployment FROM lti_platforms `

func platformFields(p *api.LTIPlatform) []any {
	return []any{&p.ID, store.JSON{Of: &p.Settings}, &p.UnknownDeployment}
}

func findPlatform(r store.Reader, id string) (api.LTIPlatform, error) {
	p, err := store.One(r, platformFields, selectPlatforms+`WHERE id = ?`, id)
	return p, store.OrMissing(err, api.NotFound("platform_not_found", "That platform is not registered, or no longer."))
}

// Overview lists the platforms, and the grades that they have not accepted.
func (s *Service) Overview(server string) (overview api.LTIOverview, err error) {
	overview.Tool = toolAt(server)
	if overview.Platforms, err = store.All(s.options.DB, platformFields, selectPlatforms+`ORDER BY rowid`); err != nil {
		return overview, err
	}
	overview.Failures, overview.Failing, err = s.failures()
	return overview, err
}

// AddPlatform registers a platform by hand.
func (s *Service) AddPlatform(server string, settings api.LTISettings) (p api.LTIPlatform, err error) {
	err = s.options.DB.Write(func(tx *store.Tx) (err error) {
		p, err = insertPlatform(tx, server, settings)
		return err
	})
	return p, err
}

func insertPlatform(tx *store.Tx, server string, settings api.LTISettings) (api.LTIPlatform, error) {
	p := api.LTIPlatform{ID: rand.Text(), Settings: tidy(settings)}
	if err := checkSettings(server, p.Settings); err != nil {
		return p, err
	}
	added, err := tx.Count(`INSERT INTO lti_platforms (id, issuer, client_id, settings) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		p.ID, p.Settings.Issuer, p.Settings.ClientID, store.JSON{Of: p.Settings})
	if err == nil && added == 0 {
		err = api.Conflict("platform_exists", "A platform with this issuer and client ID is registered already.")
	}
	return p, err
}

// ChangePlatform replaces a platform's settings.
func (s *Service) ChangePlatform(server, id string, settings api.LTISettings) (p api.LTIPlatform, err error) {
	settings = tidy(settings)
	err = s.options.DB.Write(func(tx *store.Tx) (err error) {
		if p, err = findPlatform(tx, id); err != nil {
			return err
		}
		if settings.Issuer != p.Settings.Issuer || settings.ClientID != p.Settings.ClientID {
			return api.Invalid("invalid_platform",
				"The issuer and the client ID say whose people these are, so they cannot change. Add another platform.")
		}
		if err := checkSettings(server, settings); err != nil {
			return err
		}
		p.Settings, p.UnknownDeployment = settings, ""
		return tx.Exec(`UPDATE lti_platforms SET settings = ?, unknown_deployment = '' WHERE id = ?`, store.JSON{Of: settings}, id)
	})
	return p, err
}

// RemovePlatform forgets a platform with its unsent grades, and ends its people's sessions. Their work stays.
func (s *Service) RemovePlatform(id string) error {
	var users []string
	err := s.options.DB.Write(func(tx *store.Tx) error {
		if _, err := findPlatform(tx, id); err != nil {
			return err
		}
		courses, err := store.All(tx, store.Column[string], `SELECT id FROM lti_courses WHERE platform_id = ?`, id)
		if err != nil {
			return err
		}
		if users, err = auth.EndCourseSessions(tx, courses); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM lti_platforms WHERE id = ?`, id)
	})
	for _, user := range users {
		s.options.Auth.Changed(user)
	}
	return err
}

// tidy removes the white space that comes with copying and pasting.
func tidy(s api.LTISettings) api.LTISettings {
	for _, text := range []*string{&s.Name, &s.Issuer, &s.ClientID, &s.AuthURL, &s.TokenURL, &s.KeysURL, &s.TokenAudience} {
		*text = strings.TrimSpace(*text)
	}
	deployments := []string{}
	for _, id := range s.Deployments {
		if id = strings.TrimSpace(id); id != "" {
			deployments = append(deployments, id)
		}
	}
	slices.Sort(deployments)
	s.Name, s.Deployments = cmp.Or(s.Name, s.Issuer), slices.Compact(deployments)
	return s
}

func checkSettings(server string, s api.LTISettings) error {
	if s.Issuer == "" || s.ClientID == "" {
		return api.Invalid("invalid_platform", "Give the issuer and the client ID that the platform shows for this tool.")
	}
	for _, address := range [][2]string{{"authentication", s.AuthURL}, {"access token", s.TokenURL}, {"key set", s.KeysURL}} {
		if err := checkAddress(server, address[1]); err != nil {
			return api.Invalid("invalid_platform", "The %s address %v.", address[0], err)
		}
	}
	return nil
}
