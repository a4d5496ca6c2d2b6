// Package frontend serves the browser application and the embed script from a build embedded in the binary.
package frontend

import (
	"embed"
	"io/fs"
	"net/http"
)

// The folder holds only a .gitignore until `make frontend` fills it.
//
//go:embed all:dist
var dist embed.FS

// Handler serves the hashed assets and /embed.js, and a page for every other path.
// Assets and /embed.js are public: any origin may load them.
func Handler() http.Handler {
	build, err := fs.Sub(dist, "dist")
	if err != nil {
		panic(err) // only an invalid constant path fails
	}
	return site{build}.routes()
}

// A site is one build of the front end.
type site struct{ build fs.FS }

func (s site) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /assets/", s.files(cacheForever))
	mux.Handle("GET /embed.js", s.files(revalidate))
	mux.Handle("GET /favicon.ico", http.NotFoundHandler())
	mux.Handle("GET /embed", s.page("frame.html", framedByAnyone))
	mux.Handle("GET /lti/", s.page("lti.html", framedByPlatform))
	mux.Handle("POST /lti/", s.page("lti.html", framedByPlatform))
	mux.Handle("GET /", s.page("index.html", framedByNoOne))
	return mux
}
