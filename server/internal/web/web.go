// Package web is the HTTP API. Each route is declared once, with who may call it; the router, the access check
// and the OpenAPI document all come from that. Handlers only translate: the rules are in the services.
package web

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/server/internal/accounts"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/browser"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/codapi"
	"github.com/tryout-judge/tryout/server/internal/hints"
	"github.com/tryout-judge/tryout/server/internal/judge0"
	"github.com/tryout-judge/tryout/server/internal/languages"
	"github.com/tryout-judge/tryout/server/internal/learning"
	"github.com/tryout-judge/tryout/server/internal/lti"
	"github.com/tryout-judge/tryout/server/internal/metrics"
	"github.com/tryout-judge/tryout/server/internal/openapi"
	"github.com/tryout-judge/tryout/server/internal/origin"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
	"github.com/tryout-judge/tryout/server/internal/review"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/socket"
	"github.com/tryout-judge/tryout/server/internal/submissions"
	"github.com/tryout-judge/tryout/server/internal/workbench"
)

// Options are the services behind the routes, and the operator's choices.
type Options struct {
	Auth        *auth.Service
	Accounts    *accounts.Service
	Problems    *catalog.Catalog
	Languages   *languages.Service
	LTI         *lti.Service
	Browser     *browser.Service
	Pool        *runs.Pool
	Runs        *runs.Service
	Submissions *submissions.Service
	Learning    *learning.Service
	Workbench   *workbench.Service
	Judge0      *judge0.Service
	Codapi      *codapi.Service
	Hints       *hints.Service
	Review      *review.Service
	Metrics     *metrics.Metrics
	Log         *slog.Logger
	Workers     func() api.Workers
	// Pages answers every GET outside the API.
	Pages http.Handler

	Origins        *origin.Policy
	TrustedProxies []string
	// MaxProgram bounds a request that carries a program, and MaxUpload one that carries a problem's files.
	MaxProgram, MaxUpload int64
	// TestLimits are those of a problem that sets none.
	TestLimits     problems.Limits
	ReconnectGrace time.Duration
}

// A Server is the http.Handler of everything.
type Server struct {
	http.Handler
	Options
	Sockets  *socket.Hub
	document json.RawMessage
	intake   *ratelimit.Intake
}

// New makes a Server.
func New(options Options) (*Server, error) {
	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	s := &Server{Handler: asJudge0(engine), Options: options, intake: ratelimit.NewIntake(max(maxJSONUpload, options.MaxProgram))}
	s.Sockets = socket.NewHub(socket.Options{
		Runs: s.Runs, Submissions: s.Submissions, Auth: s.Auth,
		Explain: s.explain, Intake: s.intake, MaxMessage: s.MaxProgram, Grace: s.ReconnectGrace,
	})
	engine.HandleMethodNotAllowed, engine.RedirectTrailingSlash = true, false
	engine.RemoteIPHeaders = []string{"X-Forwarded-For"}
	if err := engine.SetTrustedProxies(s.TrustedProxies); err != nil {
		return nil, fmt.Errorf("--trusted-proxies takes addresses and ranges such as 10.0.0.0/8: %w", err)
	}
	engine.Use(s.observe, dropStalled, s.checkHost)
	engine.NoRoute(s.page)
	engine.NoMethod(s.otherMethod)

	var operations []openapi.Operation
	for _, r := range s.routes() {
		op := r.operation()
		engine.Handle(op.Method, op.Path, s.serve(r))
		operations = append(operations, op)
	}
	document, err := openapi.Document(operations, reflect.TypeFor[api.ClientMessage](), reflect.TypeFor[api.ServerMessage]())
	if err == nil {
		s.document, err = json.Marshal(document)
	}
	return s, err
}

func (s *Server) routes() []route {
	return slices.Concat(
		tagged("runs", s.runRoutes()),
		dialect("judge0", s.judge0Routes()),
		dialect("codapi", s.codapiRoutes()),
		tagged("runs", s.browserRoutes()),
		tagged("submissions", s.submissionRoutes()),
		tagged("learning", s.learningRoutes()),
		tagged("problems", s.problemRoutes()),
		tagged("authoring", s.authoringRoutes()),
		tagged("workbench", s.workbenchRoutes()),
		tagged("sessions", s.sessionRoutes()),
		tagged("lti", s.ltiRoutes()),
		tagged("users", s.userRoutes()),
		tagged("ai", s.aiRoutes()),
		tagged("server", s.serverRoutes()),
	)
}

func (s *Server) page(c *gin.Context) {
	if method := c.Request.Method; strings.HasPrefix(c.Request.URL.Path, "/api/") || inDialect(c.Request.URL.Path) || method != http.MethodGet && method != http.MethodHead {
		s.fail(c, api.NotFound("not_found", "There is no such route. They are listed at /api/v1/openapi.json."))
		return
	}
	c.Status(http.StatusOK) // Gin has set 404
	s.Pages.ServeHTTP(c.Writer, c.Request)
}

// otherMethod answers a browser's preflight for any origin: the request itself then gets a refusal that the page can read.
func (s *Server) otherMethod(c *gin.Context) {
	allowed := c.Writer.Header().Get("Allow")
	if c.Request.Method != http.MethodOptions {
		s.fail(c, api.Refuse(http.StatusMethodNotAllowed, "method_not_allowed", "This route takes %s.", allowed))
		return
	}
	allowOrigin(c)
	c.Header("Access-Control-Allow-Methods", allowed)
	c.Header("Access-Control-Allow-Headers", allowedHeaders(c.Request.URL.Path))
	c.Header("Access-Control-Max-Age", "7200")
	c.Status(http.StatusNoContent)
}
