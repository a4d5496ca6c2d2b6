package web

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

func (s *Server) checkHost(c *gin.Context) {
	c.Header("X-Content-Type-Options", "nosniff")
	if err := s.Origins.CheckHost(c.Request.Host); err != nil {
		s.fail(c, err)
	}
}

// serve is the one way in to every route.
func (s *Server) serve(r route) gin.HandlerFunc {
	return func(g *gin.Context) {
		c := &call{Context: g, foreign: s.Origins.Foreign(g.Request), maxBody: r.handler.maxBody, intake: s.intake}
		c.Header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox")
		c.Header("Cache-Control", "no-store")
		c.Header("Referrer-Policy", "no-referrer")
		c.Status(r.handler.describe.Statuses[0])
		if c.foreign {
			allowOrigin(g)
		}
		err := s.admit(c, r)
		if err == nil {
			err = r.handler.serve(c)
		}
		if err != nil {
			s.fail(g, err)
		} else if c.Request.Method != http.MethodGet && !r.who.embed {
			s.Log.Info("change", "method", c.Request.Method, "route", c.FullPath(), "of", c.Param("name"),
				"by", c.caller.ID, "address", c.caller.Address)
		}
	}
}

// Credentials are never allowed, so a browser shows another site nothing that a cookie earned.
func allowOrigin(c *gin.Context) {
	c.Header("Access-Control-Allow-Origin", "*")
	c.Header("Access-Control-Expose-Headers", "Retry-After")
}

func (s *Server) admit(c *call, r route) (err error) {
	who := r.who
	c.caller.Address = network(c.ClientIP())
	if c.foreign && !who.anyOrigin {
		if err := s.Origins.CheckEmbed(c.GetHeader("Origin")); err != nil {
			return err
		}
	}
	if header := c.GetHeader("Authorization"); !who.tokenless {
		// Any other scheme is a proxy's own.
		if scheme, token, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") {
			if c.caller, err = s.identify(c, strings.TrimSpace(token)); err != nil {
				return err
			}
		}
	}
	if c.caller.Instructs() && !r.keepsToCourse() {
		c.caller.Role = api.RoleUser
	}
	switch {
	case !who.embed && (c.foreign || c.caller.Kind == auth.Embed):
		return api.Forbidden("site_only", "Another site's page may only run and submit code.")
	case !c.caller.Is(who.role) && !c.caller.SignedIn():
		return api.Unauthorized("sign_in_required", "Sign in, and send the token as \"Authorization: Bearer\".")
	case !c.caller.Is(who.role):
		return api.Forbidden("forbidden", "This takes the role %s.", who.role)
	case who.sessionOnly && c.caller.Kind != auth.Site:
		return api.Forbidden("session_required", "Only a session on this site can do this. Sign in with your password.")
	}
	return nil
}

// keepsToCourse lists the groups of routes whose services hold a platform's instructor to one course.
// On any other, such as one added later, the instructor is a student.
func (r route) keepsToCourse() bool {
	groups := []string{"runs", "submissions", "problems", "authoring", "workbench", "learning", "lti"}
	return !r.who.outsideCourse && slices.Contains(groups, r.handler.describe.Tag)
}

func (s *Server) identify(c *call, token string) (auth.Caller, error) {
	caller, err := s.Auth.Identify(token, c.caller.Address)
	if err == nil && c.foreign && caller.SignedIn() && caller.Kind != auth.Embed {
		err = auth.ErrSiteOnly()
	}
	if err != nil {
		return auth.Caller{Address: c.caller.Address}, err
	}
	return caller, nil
}

// network is what limits count by. One IPv6 subscriber has a whole /64 to choose addresses from.
func network(clientIP string) string {
	address, err := netip.ParseAddr(clientIP)
	if address = address.Unmap(); err != nil || address.Is4() {
		return address.String()
	}
	return netip.PrefixFrom(address, 64).Masked().String()
}
