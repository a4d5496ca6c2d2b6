// Package frontend serves the browser application and the embed script from a build in the binary or in the user's cache.
package frontend

import (
	"io/fs"
	"net/http"
)

// Handler serves the hashed assets and /embed.js, and a page for every other path.
// Assets and /embed.js are public: any origin may load them.
func Handler() http.Handler {
	build, err := Load()
	if err != nil {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, err.Error(), http.StatusNotFound) })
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
