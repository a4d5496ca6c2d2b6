// Package ltitest is a stand-in learning platform that refuses whatever the LTI specifications let a platform refuse.
// It shares no code with the tool. Where Moodle, Canvas or Open edX is stricter than the specifications, so is it.
package ltitest

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	"github.com/go-jose/go-jose/v4"
)

// What the platform gives the tool.
const (
	ClientID   = "tryout-client"
	Deployment = "deployment-1"
)

const (
	scoreScope        = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
	registrationToken = "registration-token"
)

// A Platform listens on loopback under the name localhost, which a browser takes for another site than 127.0.0.1.
type Platform struct {
	URL    string
	server *httptest.Server

	mu         sync.Mutex
	key        jose.JSONWebKey
	tool       Tool
	down       bool
	keyFetches int
	seen       map[string]bool // the IDs of the tool's messages
	tokens     map[string]bool
	links      map[string]link
	scores     []Score
}

// A Tool is what the platform knows of the tool.
type Tool struct {
	LoginURL     string   `json:"initiate_login_uri"`
	RedirectURLs []string `json:"redirect_uris"`
	KeysURL      string   `json:"jwks_uri"`
}

// Start makes a platform with which no tool is registered.
func Start() *Platform {
	p := &Platform{key: newKey(), seen: map[string]bool{}, tokens: map[string]bool{}, links: map[string]link{}}
	mux := http.NewServeMux()
	for pattern, answer := range map[string]func(*http.Request) (any, error){
		"GET /configuration": p.configuration, "POST /register": p.register, "GET /keys": p.keys,
		"POST /token": p.token, "POST /items/{link}/scores": p.takeScore,
	} {
		mux.HandleFunc(pattern, p.service(answer))
	}
	p.addPages(mux)
	p.server = httptest.NewUnstartedServer(mux)
	p.URL = "http://" + strings.Replace(p.server.Listener.Addr().String(), "127.0.0.1", "localhost", 1)
	p.server.Start()
	return p
}

// Close stops the platform.
func (p *Platform) Close() { p.server.Close() }

func newKey() jose.JSONWebKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err) // only a bad size fails
	}
	return jose.JSONWebKey{Key: key, KeyID: rand.Text(), Algorithm: "RS256", Use: "sig"}
}

func (p *Platform) lock() (unlock func()) {
	p.mu.Lock()
	return p.mu.Unlock
}

// Install registers a tool by hand.
func (p *Platform) Install(tool Tool) {
	defer p.lock()()
	p.tool = tool
}

// RotateKey withdraws the signing key for a new one.
func (p *Platform) RotateKey() {
	defer p.lock()()
	p.key = newKey()
}

// KeyFetches counts the requests for the key set.
func (p *Platform) KeyFetches() int {
	defer p.lock()()
	return p.keyFetches
}

// SetDown takes the platform's services down, or brings them back. Either way it forgets its access tokens.
func (p *Platform) SetDown(down bool) {
	defer p.lock()()
	p.down = down
	clear(p.tokens)
}

var errUnauthorized = errors.New("the token is not valid")

func (p *Platform) service(answer func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer p.lock()()
		if p.down {
			http.Error(w, "Down for maintenance", http.StatusServiceUnavailable)
			return
		}
		switch body, err := answer(r); {
		case errors.Is(err, errUnauthorized):
			http.Error(w, err.Error(), http.StatusUnauthorized)
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		default:
			writeJSON(w, body)
		}
	}
}

func writeJSON(w http.ResponseWriter, body any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}

// rules maps what must hold to whether it does.
type rules map[string]bool

func (r rules) check() error {
	var broken []error
	for rule, holds := range r {
		if !holds {
			broken = append(broken, fmt.Errorf("wanted: %s", rule))
		}
	}
	return errors.Join(broken...)
}

// keys includes one of a type that no library knows, which a reader must skip.
func (p *Platform) keys(*http.Request) (any, error) {
	p.keyFetches++
	return map[string]any{"keys": []any{map[string]string{"kty": "future"}, p.key.Public()}}, nil
}

// RegistrationQuery is what the platform adds to a tool's registration address.
func (p *Platform) RegistrationQuery() (configuration, token string) {
	return p.URL + "/configuration", registrationToken
}

func (p *Platform) configuration(r *http.Request) (any, error) {
	issuer := p.URL
	if r.URL.Query().Has("issuer") {
		issuer = r.FormValue("issuer")
	}
	return map[string]string{
		"issuer": issuer, "authorization_endpoint": p.URL + "/auth", "token_endpoint": p.URL + "/token",
		"jwks_uri": p.URL + "/keys", "registration_endpoint": p.URL + "/register",
	}, nil
}

func (p *Platform) register(r *http.Request) (any, error) {
	if r.Header.Get("Authorization") != "Bearer "+registrationToken || p.tool.LoginURL != "" {
		return nil, errUnauthorized
	}
	var body struct {
		Tool
		Type       string   `json:"application_type"`
		Name       string   `json:"client_name"`
		Method     string   `json:"token_endpoint_auth_method"`
		Responses  []string `json:"response_types"`
		Grants     []string `json:"grant_types"`
		Scope      string
		Particular struct {
			Domain   string
			Target   string `json:"target_link_uri"`
			Claims   []string
			Messages []struct{ Type string }
		} `json:"https://purl.imsglobal.org/spec/lti-tool-configuration"`
	}
	err := json.NewDecoder(r.Body).Decode(&body)
	lti := body.Particular
	if err = errors.Join(err, rules{
		"JSON":                      r.Header.Get("Content-Type") == "application/json",
		"a named web application":   body.Type == "web" && body.Name != "",
		"private_key_jwt":           body.Method == "private_key_jwt",
		"the response id_token":     slices.Contains(body.Responses, "id_token"),
		"both grants":               slices.Contains(body.Grants, "implicit") && slices.Contains(body.Grants, "client_credentials"),
		"the tool's addresses":      body.LoginURL != "" && body.KeysURL != "" && len(body.RedirectURLs) > 0,
		"the score scope":           slices.Contains(strings.Fields(body.Scope), scoreScope),
		"a target in a bare domain": lti.Domain != "" && strings.Contains(lti.Target, "://"+lti.Domain+"/"),
		"claims":                    slices.Contains(lti.Claims, "sub"),
		"deep linking":              len(lti.Messages) > 0 && lti.Messages[0].Type == "LtiDeepLinkingRequest",
	}.check()); err != nil {
		return nil, err
	}
	p.tool = body.Tool
	return map[string]any{
		"client_id": ClientID, "https://purl.imsglobal.org/spec/lti-tool-configuration": map[string]string{"deployment_id": Deployment},
	}, nil
}
