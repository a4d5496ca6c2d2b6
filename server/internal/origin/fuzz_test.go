package origin_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/origin"
)

func FuzzOnlyListedOriginsEmbed(f *testing.F) {
	for _, header := range []string{"https://A.course.example:443/", "https://other.example#.course.example", "https://a@b.course.example", "null"} {
		f.Add(header)
	}
	policy, err := origin.NewPolicy("", nil, []string{"https://*.course.example"})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, header string) {
		if policy.CheckEmbed(header) != nil {
			return
		}
		u, err := url.Parse(strings.ToLower(header))
		if err != nil || u.Scheme != "https" || !strings.HasSuffix(u.Hostname(), ".course.example") || u.Port() != "" && u.Port() != "443" {
			t.Fatalf("%v is allowed (%v)", u, err)
		}
	})
}
