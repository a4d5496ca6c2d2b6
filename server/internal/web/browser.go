package web

import (
	"net/http"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
)

func (s *Server) browserRoutes() []route {
	return []route{
		{"GET browser", embedVisitor, "Say how a page can do free runs itself", reply(func(*call) (api.BrowserManifest, error) {
			return s.Browser.Manifest(), nil
		})},
		{"GET browser/:name", embedVisitor, "Give an interpreter for that", raw(s.download, "application/octet-stream")},
	}
}

func (s *Server) download(c *call) error {
	file, err := s.Browser.Open(c.Param("name"))
	if err != nil {
		return err
	}
	defer file.Close()
	allowOrigin(c.Context) // for this site's own pages too, since a cache may hand their copy to another's
	c.Header("Cache-Control", "public, max-age=31536000, immutable")
	c.Header("Content-Type", "application/octet-stream")
	http.ServeContent(c.Writer, c.Request, "", time.Time{}, file)
	return nil
}
