package frontend

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

const (
	cacheForever = "public, max-age=31536000, immutable"
	// embed.js names the hashed assets, so a stale copy would outlive them.
	revalidate = "no-cache"
)

// files serves the build's files, compressed as the build left them.
func (s site) files(cacheControl string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		content, coding, err := s.smallest(name, r.Header.Get("Accept-Encoding"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		header := w.Header()
		if coding != "" {
			header.Set("Content-Encoding", coding)
		}
		header.Set("Content-Type", mediaType(name))
		header.Set("Cache-Control", cacheControl)
		header.Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(content)))
		header.Set("Vary", "Accept-Encoding")
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Cross-Origin-Resource-Policy", "cross-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}

// smallest reads the best form of a file that the client accepts.
func (s site) smallest(name, acceptEncoding string) (content []byte, coding string, err error) {
	for _, form := range []struct{ coding, suffix string }{{"br", ".br"}, {"gzip", ".gz"}} {
		if !accepts(acceptEncoding, form.coding) {
			continue
		}
		if content, err := fs.ReadFile(s.build, name+form.suffix); err == nil {
			return content, form.coding, nil
		}
	}
	content, err = fs.ReadFile(s.build, name)
	return content, "", err
}

func accepts(acceptEncoding, coding string) bool {
	for offer := range strings.SplitSeq(acceptEncoding, ",") {
		name, parameters, err := mime.ParseMediaType(offer)
		if err == nil && name == coding {
			weight, err := strconv.ParseFloat(parameters["q"], 64)
			return err != nil || weight > 0
		}
	}
	return false
}

// mediaType does not ask package mime, whose answers depend on the host's tables.
func mediaType(name string) string {
	switch path.Ext(name) {
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".html":
		return "text/html; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	case ".woff2":
		return "font/woff2"
	default:
		return "application/octet-stream"
	}
}
