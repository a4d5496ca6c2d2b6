package web

import (
	"net/http"
	"net/netip"
	"slices"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/languages"
)

func (s *Server) serverRoutes() []route {
	return []route{
		{"GET /healthz", embedVisitor, "Say whether runs can be served", reply(func(*call) (api.Health, error) { return s.Pool.Health() })},
		{"HEAD /healthz", embedVisitor, "Say that by the status alone, as monitors ask", raw(s.healthStatus)},
		{"GET /metrics", anyoneHere, "Give Prometheus's metrics, to an admin or the server's own machine", raw(s.metrics, "text/plain")},
		{"GET openapi.json", embedVisitor, "Give this document", raw(func(c *call) error {
			c.Data(http.StatusOK, "application/json", s.document)
			return nil
		}, "application/json")},
		{"GET site", embedVisitor, "Say how to get an account", reply(func(*call) (api.Site, error) { return s.Accounts.Site() })},
		{"GET oembed", embedVisitor, "Say how to frame a problem or a snippet", reply(s.oEmbed).query("url", "The page's address.").
			query("maxwidth", "In pixels.").query("maxheight", "In pixels.").query("format", "Only json.")},
		{"GET queue", admin, "Say how busy the judge is", reply(func(*call) (api.Load, error) { return s.Pool.Load(), nil })},
		{"GET workers", admin, "List the machines that judge", reply(func(*call) (api.Workers, error) { return s.Workers(), nil })},
		{"GET languages", embedVisitor, "List the enabled languages", reply(func(*call) (api.Languages, error) {
			return s.Languages.List(), nil
		})},
		{"GET language-definitions", admin, "List all languages with their commands", reply(func(*call) (languages.Definitions, error) {
			return s.Languages.Definitions(), nil
		})},
		{"PUT language-definitions/:name", superuser, "Add, change or disable a language", exchange(s.putLanguage)},
		{"DELETE language-definitions/:name", superuser, "Remove an added language, or restore a shipped one", reply(s.resetLanguage)},
	}
}

func (s *Server) healthStatus(*call) error {
	_, err := s.Pool.Health()
	return err
}

func (s *Server) putLanguage(c *call, definition language.Language) (languages.Definitions, error) {
	return s.Languages.Put(c.Param("name"), definition)
}

func (s *Server) resetLanguage(c *call) (languages.Definitions, error) {
	return s.Languages.Reset(c.Param("name"))
}

func (s *Server) metrics(c *call) error {
	peer, _ := netip.ParseAddr(c.RemoteIP()) // no address is not loopback
	relayed := slices.ContainsFunc([]string{"X-Forwarded-For", "X-Real-Ip", "Forwarded", "Via"},
		func(header string) bool { return c.GetHeader(header) != "" })
	if !c.caller.Is(api.RoleAdmin) && (relayed || !peer.IsLoopback()) {
		return api.Forbidden("forbidden", "From another machine, metrics take an admin's API key.")
	}
	s.Metrics.ServeHTTP(c.Writer, c.Request)
	return nil
}
