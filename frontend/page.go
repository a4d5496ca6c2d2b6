package frontend

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
)

const (
	framedByNoOne  = "form-action 'self'; frame-ancestors 'none'"
	framedByAnyone = "form-action 'self'; frame-ancestors *"
	// A learning platform gets a form back, and its pages are often not at the address that it registered.
	framedByPlatform = "form-action *; frame-ancestors *"

	// The nonce is for the one style element that CodeMirror writes. KaTeX sizes some symbols by style attributes.
	policy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; style-src-attr 'unsafe-inline'; " +
		"img-src 'self' data:; font-src 'self'; connect-src 'self'; frame-src 'self'; base-uri 'none'; %s"
)

// page serves one of the build's HTML pages under a strict content security policy.
// A script cannot read the form that was posted to its page, so {{form}} gives it that.
func (s site) page(name, framing string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		html, err := fs.ReadFile(s.build, name)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		_ = r.ParseForm() // what cannot be read is left out
		html = bytes.ReplaceAll(html, []byte("{{form}}"), []byte(template.HTMLEscapeString(r.Form.Encode())))
		nonce := rand.Text()
		header := w.Header()
		header.Set("Content-Type", "text/html; charset=utf-8")
		header.Set("Content-Security-Policy", fmt.Sprintf(policy, nonce, framing))
		header.Set("Cache-Control", "no-cache")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		_, _ = w.Write(bytes.ReplaceAll(html, []byte("{{nonce}}"), []byte(nonce))) // the client has gone
	}
}
