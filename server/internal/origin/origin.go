// Package origin decides which host names the server answers to, and which sites' pages may call it.
package origin

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// Localhost is the embed origin that stands for every page on the visitor's own machine.
const Localhost = "localhost"

// A Policy holds the operator's lists.
type Policy struct {
	public *url.URL // nil if not set
	hosts  []string
	embeds []string
}

// NewPolicy takes the server's public address, which may be empty, further host names, and the embed origins.
func NewPolicy(publicURL string, hosts, embeds []string) (*Policy, error) {
	p := &Policy{}
	if publicURL != "" {
		if p.public = parse(publicURL); p.public == nil {
			return nil, fmt.Errorf("--public-url %q must be a scheme and a host, such as https://judge.example.edu", publicURL)
		}
		p.hosts = append(p.hosts, p.public.Hostname())
	}
	for _, host := range hosts {
		p.hosts = append(p.hosts, hostname(host))
	}
	for _, embed := range embeds {
		if parsed := parse(embed); parsed != nil {
			embed = parsed.String()
		} else if !slices.Contains([]string{"*", "null", Localhost, ""}, embed) {
			return nil, fmt.Errorf("--embed-origins %q must be a scheme and a host, such as https://course.example.edu "+
				"or https://*.example.edu; or localhost, null or *", embed)
		}
		p.embeds = append(p.embeds, embed)
	}
	return p, nil
}

// parse returns an origin as a browser would send it, or nil for what is not one.
func parse(text string) *url.URL {
	u, err := url.Parse(strings.ToLower(strings.TrimSuffix(text, "/")))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil
	}
	bare := url.URL{Scheme: u.Scheme, Host: u.Host}
	if *u != bare {
		return nil
	}
	bare.Host = strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	return &bare
}

// Of returns the origin of a web address as a browser would send it, or "".
func Of(address string) string {
	if u, err := url.Parse(address); err == nil {
		if bare := parse(u.Scheme + "://" + u.Host); bare != nil {
			return bare.String()
		}
	}
	return ""
}

func hostname(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.ToLower(strings.Trim(host, "[]."))
}

// CheckHost refuses a name that is not the server's. Otherwise any site could point its own name
// at a server on the visitor's machine or network. It cannot do so with an IP address.
func (p *Policy) CheckHost(host string) error {
	name := hostname(host)
	if _, err := netip.ParseAddr(name); err == nil || IsLocal(name) || slices.Contains(p.hosts, name) || slices.Contains(p.hosts, "*") {
		return nil
	}
	return api.Forbidden("invalid_host", "This server does not answer to the name %.100q. "+
		"Its operator can set --public-url, or add the name to --allowed-hosts.", name)
}

// Server is the server's own origin, as the caller of r reaches it.
func (p *Policy) Server(r *http.Request) string {
	if p.public != nil {
		return p.public.String()
	}
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// Foreign reports whether a page of another site sent the request.
func (p *Policy) Foreign(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" {
		return false
	}
	from := parse(header)
	if from != nil && p.public != nil && from.Host == p.public.Host {
		return from.Scheme != p.public.Scheme
	}
	return from == nil || !strings.EqualFold(from.Host, r.Host)
}

// CheckEmbed refuses an origin whose pages may not embed the server.
func (p *Policy) CheckEmbed(origin string) error {
	from := parse(origin)
	if slices.ContainsFunc(p.embeds, func(pattern string) bool { return matches(pattern, origin, from) }) {
		return nil
	}
	return api.Forbidden("origin_not_allowed",
		"This server does not take requests from pages at %.200s. Its operator can allow them with --embed-origins %.200[1]s", origin)
}

func matches(pattern, origin string, from *url.URL) bool {
	switch {
	case pattern == "*":
		return true
	case from == nil:
		return pattern == "null" && origin == "null"
	case pattern == Localhost:
		return IsLocal(from.Hostname())
	}
	if scheme, domain, wild := strings.Cut(pattern, "://*."); wild {
		return from.Scheme == scheme && strings.HasSuffix(from.Host, "."+domain)
	}
	return from.String() == pattern
}

// IsLocal reports whether a host name means the machine that looks it up.
func IsLocal(name string) bool {
	address, err := netip.ParseAddr(name)
	return name == "localhost" || strings.HasSuffix(name, ".localhost") || err == nil && address.IsLoopback()
}
