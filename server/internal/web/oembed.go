package web

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"net/http"
	"net/url"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
)

const frameWidth, frameHeight = 800, 560

// oEmbed frames /problems/ID, /embed?problem=ID and /embed#SNIPPET. The specification fixes the statuses.
func (s *Server) oEmbed(c *call) (api.OEmbed, error) {
	if format := c.DefaultQuery("format", "json"); format != "json" {
		return api.OEmbed{}, api.Refuse(http.StatusNotImplemented, "invalid_request", "The only format is json.")
	}
	server := s.Origins.Server(c.Request)
	page, err := url.Parse(c.Query("url"))
	if err != nil || page.Scheme+"://"+page.Host != server || page.Path != "/embed" && !strings.HasPrefix(page.Path, "/problems/") {
		return api.OEmbed{}, api.NotFound("not_found", "url must begin with %s/problems/ or %[1]s/embed.", server)
	}
	if id, ok := strings.CutPrefix(page.Path, "/problems/"); ok {
		page.Path, page.RawQuery = "/embed", url.Values{"problem": {id}}.Encode()
	}
	embed := api.OEmbed{Version: "1.0", Type: "rich", ProviderName: "Tryout", ProviderURL: server, Title: "Tryout"}
	if id := page.Query().Get("problem"); id != "" {
		entry, err := s.Problems.Find(c.caller, id)
		if err != nil {
			return embed, err
		}
		embed.Title = entry.Title
	}
	maxWidth, errWidth := c.number("maxwidth", frameWidth, 1, math.MaxInt32)
	maxHeight, errHeight := c.number("maxheight", frameHeight, 1, math.MaxInt32)
	embed.Width, embed.Height = min(maxWidth, frameWidth), min(maxHeight, frameHeight)
	embed.HTML = fmt.Sprintf(`<iframe src="%s" title="%s" width="%d" height="%d" style="border:0;max-width:100%%" loading="lazy"></iframe>`,
		html.EscapeString(page.String()), html.EscapeString(embed.Title), embed.Width, embed.Height)
	return embed, cmp.Or(errWidth, errHeight)
}
