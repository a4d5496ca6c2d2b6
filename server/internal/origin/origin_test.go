package origin_test

import (
	"net/http"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/origin"
)

func policy(t *testing.T, public string, hosts []string, embeds ...string) *origin.Policy {
	t.Helper()
	p, err := origin.NewPolicy(public, hosts, embeds)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestHosts(t *testing.T) {
	p := policy(t, "https://Judge.example.edu/", []string{"lab:8080", ":8080"})
	for host, want := range map[string]bool{
		"localhost:8080": true, "127.0.0.1:1": true, "[::1]:8080": true, "192.0.2.7": true, "JUDGE.example.edu.": true, "lab": true,
		"example.edu": false, "localhost.example.com": false, "127.0.0.1.example.com": false,
	} {
		if got := p.CheckHost(host) == nil; got != want {
			t.Errorf("%s: got %v", host, got)
		}
	}
}

func TestEmbedOrigins(t *testing.T) {
	p := policy(t, "", nil, origin.Localhost, "https://*.example.edu", "HTTPS://Course.example.org:443/")
	for from, want := range map[string]bool{
		"http://localhost:4000": true, "http://127.0.0.1:8000": true, "http://[::1]:8000": true,
		"https://a.b.example.edu": true, "https://course.example.org": true,
		"http://a.example.edu": false, "https://badexample.edu": false, "https://a.example.edu:8443": false,
		"https://a.example.edu.example.com": false, "https://example.com/.example.edu": false,
		"http://localhost@example.com": false, "null": false, "": false,
	} {
		if got := p.CheckEmbed(from) == nil; got != want {
			t.Errorf("%q: got %v", from, got)
		}
	}
}

func TestForeign(t *testing.T) {
	p := policy(t, "https://judge.example.edu", nil)
	for from, want := range map[string]bool{
		"": false, "http://localhost:8080": false, "https://judge.example.edu": false,
		"http://localhost:8081": true, "http://judge.example.edu": true, "null": true,
	} {
		if got := p.Foreign(&http.Request{Host: "localhost:8080", Header: http.Header{"Origin": {from}}}); got != want {
			t.Errorf("%q: got %v", from, got)
		}
	}
}
