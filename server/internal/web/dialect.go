package web

import (
	"cmp"
	"net/http"
	"path"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/codapi"
	"github.com/tryout-judge/tryout/server/internal/judge0"
)

// Other services' APIs lie beneath these. They pass the same guard as ours, and differ only as this file says.
const (
	judge0Prefix = "/judge0/"
	codapiPrefix = "/codapi/"
)

func inDialect(path string) bool {
	return strings.HasPrefix(path, judge0Prefix) || strings.HasPrefix(path, codapiPrefix)
}

// dialect marks routes whose errors are not in our form.
func dialect(tag string, routes []route) []route {
	for i := range routes {
		routes[i].handler.describe.OwnErrors = true
	}
	return tagged(tag, routes)
}

// asJudge0 takes what Judge0 takes: spare slashes, which its own examples have, and its names for the token.
func asJudge0(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, judge0Prefix) {
			r = r.Clone(r.Context())
			r.URL.Path = judge0Prefix + path.Clean(r.URL.Path[len(judge0Prefix)-1:])[1:]
			query := r.URL.Query()
			if token := cmp.Or(r.Header.Get("X-Auth-Token"), query.Get("X-Auth-Token"), r.Header.Get("X-Auth-User"), query.Get("X-Auth-User")); token != "" {
				r.Header.Set("Authorization", "Bearer "+token)
			}
		}
		next.ServeHTTP(w, r)
	})
}

// allowedHeaders lets a page send Judge0 any header, since those written for a hosted one send its gateway's.
func allowedHeaders(path string) string {
	if strings.HasPrefix(path, judge0Prefix) {
		return "Authorization, *"
	}
	return "Authorization, Content-Type"
}

// refusalAt gives the status and the body of a refusal as the API at that path would.
func refusalAt(path string, refusal *api.Error) (status int, body any) {
	switch {
	case strings.HasPrefix(path, codapiPrefix):
		return refusal.Status, codapi.Refusal(refusal.Message)
	case !strings.HasPrefix(path, judge0Prefix):
		return refusal.Status, api.ErrorBody{Error: refusal}
	case refusal.Code == "too_many_runs":
		return http.StatusServiceUnavailable, judge0.Reply{"error": "queue is full"}
	case refusal.Code == "sign_in_required":
		return http.StatusForbidden, judge0.Reply{"error": "Send an API key of this server as X-Auth-Token."}
	case refusal.Code == "invalid_token":
		return refusal.Status, judge0.Reply{"error": "X-Auth-Token must be an API key of this server."}
	}
	return refusal.Status, judge0.Reply{"error": refusal.Message}
}
