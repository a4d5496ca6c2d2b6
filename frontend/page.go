package frontend

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io/fs"
	"net/http"
)

const (
	framedByNoOne  = "'none'"
	framedByAnyone = "*"

	// The nonce is for the one style element that CodeMirror writes. KaTeX sizes some symbols by style attributes.
	policy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; style-src-attr 'unsafe-inline'; " +
		"img-src 'self' data:; font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors %s"
)

// page serves one of the build's HTML pages under a strict content security policy.
func (s site) page(name, frameAncestors string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		html, err := fs.ReadFile(s.build, name)
		if err != nil {
			http.Error(w, "This binary was built without its web pages: build it with `make build`.", http.StatusNotFound)
			return
		}
		nonce := rand.Text()
		header := w.Header()
		header.Set("Content-Type", "text/html; charset=utf-8")
		header.Set("Content-Security-Policy", fmt.Sprintf(policy, nonce, frameAncestors))
		header.Set("Cache-Control", "no-cache")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		_, _ = w.Write(bytes.ReplaceAll(html, []byte("{{nonce}}"), []byte(nonce))) // the client has gone
	}
}
