package stepik_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/server/internal/stepik"
)

type object = map[string]any

// A standIn plays Stepik as its API's documentation describes it, and every other host, on one loopback port.
type standIn struct {
	*http.ServeMux
	t        *testing.T
	address  string
	dir      string
	redirect string

	mu         sync.Mutex
	issued     int // the number in the only tokens that are valid
	browsed    int
	seen       map[string]int // requests by host and path
	block      object
	submission []object
}

func newStandIn(t *testing.T) *standIn {
	s := &standIn{ServeMux: http.NewServeMux(), t: t, dir: t.TempDir(), issued: 1, seen: map[string]int{}, block: object{"text": ""}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.seen[r.Host+r.URL.Path]++
		if r.Host != "stepik.org" && r.Header.Get("Authorization") != "" {
			t.Errorf("a secret reached %s", r.Host)
		}
		s.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.address = server.Listener.Addr().String()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	s.redirect = "http://" + free.Addr().String() + "/callback"
	check(t, free.Close())

	s.HandleFunc("POST stepik.org/oauth2/token/", s.token)
	s.list("lessons/7", "lessons", func() []object { return []object{{"id": 7, "title": "Всё о Циклах!"}} })
	s.list("units", "units", func() []object {
		return []object{{"id": 1, "section": 404}, {"id": 2, "section": 404}, {"id": 3, "section": 5}}
	})
	s.list("sections/5", "sections", func() []object { return []object{{"id": 5, "title": "../..", "course": 9}} })
	s.list("courses/9", "courses", func() []object { return []object{{"id": 9, "title": `"Python":  a - course`}} })
	s.list("submissions", "submissions", func() []object { return s.submission })
	s.list("stepics/1", "users", func() []object { return []object{{"first_name": "Test", "last_name": "Account"}} })
	s.list("steps", "steps", func() []object {
		other := object{"text": "", "options": object{"is_multiple_choice": true}}
		return []object{{"id": 71, "position": 1, "block": other}, {"id": 72, "position": 2}, {"id": 73, "position": 3, "block": s.block}}
	})
	s.store(object{"access_token": "access1", "refresh_token": "refresh1", "expires_at": float64(time.Now().Unix()) + 999.5})
	return s
}

// list serves two items a page.
func (s *standIn) list(path, resource string, items func() []object) {
	s.HandleFunc("GET stepik.org/api/"+path, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != fmt.Sprint("Bearer access", s.issued) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		all := append([]object{}, items()...)
		page, _ := strconv.Atoi(r.FormValue("page"))
		from := 2 * max(page-1, 0)
		reply(w, http.StatusOK, object{"meta": object{"page": page, "has_next": from+2 < len(all)}, resource: all[from:min(from+2, len(all))]})
	})
}

func (s *standIn) token(w http.ResponseWriter, r *http.Request) {
	id, secret, _ := r.BasicAuth()
	byCode := r.FormValue("grant_type") == "authorization_code" && r.FormValue("code") == "CODE" && r.FormValue("redirect_uri") == s.redirect
	byRefresh := r.FormValue("grant_type") == "refresh_token" && r.FormValue("refresh_token") == fmt.Sprint("refresh", s.issued)
	switch {
	case id != "ID" || secret != "SECRET":
		reply(w, http.StatusUnauthorized, object{"error": "invalid_client"})
	case !byCode && !byRefresh:
		reply(w, http.StatusBadRequest, object{"error": "invalid_grant"})
	default:
		s.issued++
		reply(w, http.StatusOK, object{
			"access_token": fmt.Sprint("access", s.issued), "refresh_token": fmt.Sprint("refresh", s.issued),
			"token_type": "Bearer", "expires_in": 36000,
		})
	}
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (s *standIn) serve(pattern, content string) {
	s.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, content) })
}

// RoundTrip takes every request to the stand-in, whatever host it names.
func (s *standIn) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Host, r.URL.Scheme, r.URL.Host = r.URL.Host, "http", s.address
	return (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
}

// browse comes back once with a forged state, and then as Stepik would send the browser.
func (s *standIn) browse(address string) {
	s.mu.Lock()
	s.browsed++
	s.mu.Unlock()
	u, _ := url.Parse(address)
	if u.Host+u.Path != "stepik.org/oauth2/authorize/" || u.Query().Get("redirect_uri") != s.redirect {
		s.t.Errorf("sent to %s", address)
	}
	for _, query := range []string{"?code=FORGED&state=guess", "?code=CODE&state=" + u.Query().Get("state")} {
		if response, err := http.Get(s.redirect + query); err == nil {
			_ = response.Body.Close()
		}
	}
}

func (s *standIn) secretsPath() string { return filepath.Join(s.dir, "secrets.json") }

// store writes the secrets as a person would: with a BOM, and readable by all.
func (s *standIn) store(fields object) {
	all := object{"client_id": "ID", "client_secret": "SECRET", "redirect_uri": s.redirect}
	for key, value := range fields {
		all[key] = value
	}
	text, _ := json.Marshal(all)
	check(s.t, os.WriteFile(s.secretsPath(), append([]byte("\uFEFF"), text...), 0o644))
}

func (s *standIn) client() *stepik.Client {
	secrets, err := stepik.LoadSecrets(s.secretsPath())
	check(s.t, err)
	return stepik.NewClient(secrets, stepik.Surroundings{Network: s, Browse: s.browse, FirstWait: time.Millisecond})
}

func (s *standIn) try() (stepik.Saved, error) {
	at, err := stepik.ParseAddress("https://stepik.org/lesson/Loops-7/step/3?unit=3&auth=login")
	check(s.t, err)
	return s.client().Get(s.t.Context(), at, s.dir)
}

func (s *standIn) get() stepik.Saved {
	s.t.Helper()
	saved, err := s.try()
	check(s.t, err)
	return saved
}

func zipOf(t *testing.T, parts ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(parts); i += 2 {
		w, err := archive.Create(parts[i])
		check(t, err)
		_, err = w.Write([]byte(parts[i+1]))
		check(t, err)
	}
	check(t, archive.Close())
	return packed.String()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
