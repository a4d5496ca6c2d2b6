package frontend

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

func get(t *testing.T, path string, header ...string) *httptest.ResponseRecorder {
	t.Helper()
	build := fstest.MapFS{
		"index.html":        {Data: []byte("app {{nonce}}")},
		"frame.html":        {Data: []byte("frame")},
		"embed.js":          {Data: []byte("loader")},
		"assets/a.js":       {Data: []byte("plain")},
		"assets/a.js.gz":    {Data: []byte("gzipped")},
		"assets/a.js.br":    {Data: []byte("brotli")},
		"assets/font.woff2": {Data: []byte("font")},
	}
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response := httptest.NewRecorder()
	site{build}.routes().ServeHTTP(response, request)
	return response
}

func TestFilesComeInTheBestAcceptedForm(t *testing.T) {
	for _, c := range []struct{ path, accept, body, coding string }{
		{"/assets/a.js", "", "plain", ""},
		{"/assets/a.js", "gzip, deflate", "gzipped", "gzip"},
		{"/assets/a.js", "gzip, deflate, br, zstd", "brotli", "br"},
		{"/assets/a.js", "br;q=0, gzip;q=0.5", "gzipped", "gzip"},
		{"/assets/font.woff2", "br", "font", ""},
	} {
		got := get(t, c.path, "Accept-Encoding", c.accept)
		if got.Body.String() != c.body || got.Header().Get("Content-Encoding") != c.coding {
			t.Errorf("%s accepting %q: got %q, %v", c.path, c.accept, got.Body, got.Header())
		}
		if got.Header().Get("Cache-Control") != cacheForever {
			t.Errorf("%s is not cached for ever", c.path)
		}
	}
}

func TestEmbedScriptIsRevalidated(t *testing.T) {
	first := get(t, "/embed.js")
	again := get(t, "/embed.js", "If-None-Match", first.Header().Get("ETag"))
	if first.Header().Get("Cache-Control") != revalidate || again.Code != http.StatusNotModified {
		t.Errorf("got %v, then %d", first.Header(), again.Code)
	}
}

func TestMissingAssetIsNotAPage(t *testing.T) {
	for _, path := range []string{"/assets/gone.js", "/assets/"} {
		if got := get(t, path); got.Code != http.StatusNotFound {
			t.Errorf("%s: got %d", path, got.Code)
		}
	}
}

func TestOnlyTheEmbedPageMayBeFramed(t *testing.T) {
	for path, want := range map[string]string{"/": "'none'", "/problems/a.b": "'none'", "/embed/signin": "'none'", "/embed": "*"} {
		if got := get(t, path).Header().Get("Content-Security-Policy"); !strings.HasSuffix(got, "frame-ancestors "+want) {
			t.Errorf("%s: got %q", path, got)
		}
	}
}

func TestEveryPageHasItsOwnNonce(t *testing.T) {
	first, second := get(t, "/"), get(t, "/")
	nonce := strings.TrimPrefix(first.Body.String(), "app ")
	if !strings.Contains(first.Header().Get("Content-Security-Policy"), "'nonce-"+nonce+"'") {
		t.Errorf("the policy lacks the page's nonce %q", nonce)
	}
	if first.Body.String() == second.Body.String() {
		t.Error("two pages share a nonce")
	}
}
