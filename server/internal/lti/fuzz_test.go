package lti

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/server/internal/api"
)

const claim = `"https://purl.imsglobal.org/spec/lti/claim/`

// Claims are refused with a reason, or else are for this tool, this login and this moment.
func FuzzClaims(f *testing.F) {
	f.Add(`{"iss": "i", "aud": ["c", "d"], "azp": "c", "sub": "7", "nonce": "n", "iat": 990, "exp": 1100.5, "given_name": "Ada\n\u0000L", ` +
		claim + `message_type": "LtiResourceLinkRequest", ` + claim + `version": "1.3.0", ` + claim + `deployment_id": "1", ` +
		claim + `roles": ["Learner"], ` + claim + `resource_link": {"id": "2"}, ` + claim + `target_link_uri": "/?problem=sum"}`)
	l := login{nonce: "n", platform: api.LTIPlatform{Settings: api.LTISettings{Issuer: "i", ClientID: "c"}}}
	now := time.Unix(1000, 0)
	f.Fuzz(func(t *testing.T, payload string) {
		var m message
		if json.Unmarshal([]byte(payload), &m) != nil {
			return
		}
		if err := cmp.Or(m.checkToken(l, now), m.checkContent()); err != nil {
			if _, explained := errors.AsType[*api.Error](err); !explained {
				t.Fatal(err)
			}
			return
		}
		if m.Issuer != "i" || !slices.Contains(m.Audience, "c") || m.Nonce != "n" || m.Subject == "" ||
			int64(*m.Expiry) < now.Add(-clockSkew).Unix() || int64(*m.IssuedAt) > now.Add(clockSkew).Unix() {
			t.Errorf("%+v is accepted", m)
		}
		if name := m.personName(); utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, unicode.IsControl) {
			t.Errorf("the name is %q", name)
		}
	})
}

func FuzzNoRoleElsewhereMakesAnInstructor(f *testing.F) {
	f.Add("#Instructor")
	f.Fuzz(func(t *testing.T, rest string) {
		roles := []string{vocabulary + "institution/person" + rest, vocabulary + "system/person" + rest, vocabulary + "membership/Learner" + rest}
		if s := standingOf(roles, false); s.instructor || !s.graded() {
			t.Fatalf("%q give %+v", roles, s)
		}
	})
}
