// Package lti makes the server an LTI 1.3 tool: a graded activity inside Moodle, Canvas, Open edX and their like.
// It trusts a registered platform about its own people and courses, and about nothing else.
package lti

import (
	"crypto/rsa"
	"log/slog"
	"net/http"
	"sync"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	version    = "1.3.0"
	scoreScope = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
	// The types of message that a platform may send.
	resourceLinkRequest = "LtiResourceLinkRequest"
	deepLinkingRequest  = "LtiDeepLinkingRequest"
)

// Options are what a Service works with.
type Options struct {
	DB       *store.DB
	Auth     *auth.Service
	Signer   auth.Signer
	Problems *catalog.Catalog
	// Key is asked for the server's own key when that is first needed.
	Key func() (*rsa.PrivateKey, error)
	Log *slog.Logger
}

// A Service registers platforms, takes their launches and returns grades. Call SendGrades once.
type Service struct {
	options Options
	client  *http.Client
	key     toolKey
	keySets *keySets
	tokens  sync.Map // from a platform's ID to its oauth2.TokenSource
	// registering keeps an invitation from being used twice at once.
	registering sync.Mutex
}

// New makes a Service.
func New(options Options) *Service {
	client := newClient()
	return &Service{options: options, client: client, key: toolKey{load: options.Key}, keySets: newKeySets(client)}
}

// toolAt gives the addresses of a server with this origin.
func toolAt(server string) api.LTITool {
	return api.LTITool{LoginURL: server + "/lti/login", LaunchURL: server + "/lti/launch", KeysURL: server + "/lti/keys"}
}

// refuse turns away a login or a launch. Each code stands for one thing to mend, and the page translates it.
func refuse(code, format string, args ...any) error {
	return api.Forbidden("lti_"+code, format, args...)
}
