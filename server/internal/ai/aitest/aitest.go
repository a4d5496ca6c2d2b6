// Package aitest is a stand-in on loopback for OpenAI's chat-completions API. It refuses the requests that
// the real one would, and answers in the shapes of its reference.
package aitest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"
)

// The models that the stand-in has. ReasoningModel takes neither max_tokens nor temperature.
const (
	Model          = "stand-in"
	ReasoningModel = "stand-in-reasoning"
)

// A Request is one that the stand-in accepted.
type Request struct {
	Model    string
	Messages []struct{ Role, Content string }
	Stream   bool

	Temperature         *float64
	MaxTokens           int `json:"max_tokens"`
	MaxCompletionTokens int `json:"max_completion_tokens"`

	Authorization string    `json:"-"`
	At            time.Time `json:"-"`
}

// Material is the text of the last message.
func (r Request) Material() string { return r.Messages[len(r.Messages)-1].Content }

// A Server answers each request as it was last told to.
type Server struct {
	// URL is the base address.
	URL string

	mu       sync.Mutex
	answer   func(Request) http.HandlerFunc
	requests []Request
}

// Start runs a stand-in that gives these replies as Script does, until the test ends.
func Start(t testing.TB, replies ...http.HandlerFunc) *Server {
	s, routes := &Server{}, http.NewServeMux()
	s.Script(replies...)
	routes.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) { s.choose(r)(w, r) })
	server := httptest.NewServer(routes)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Flags point Tryout at the stand-in, and go on with more.
func (s *Server) Flags(more ...string) []string {
	return append([]string{"--ai-base-url", s.URL, "--ai-model", Model}, more...)
}

// Answer has each reply chosen by its request.
func (s *Server) Answer(answer func(Request) http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answer = answer
}

// Script gives these replies in turn, and then the last for ever.
func (s *Server) Script(replies ...http.HandlerFunc) {
	s.Answer(func(Request) http.HandlerFunc {
		next := replies[0]
		replies = replies[min(1, len(replies)-1):]
		return next
	})
}

// Requests lists those accepted so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) choose(r *http.Request) http.HandlerFunc {
	request := Request{Authorization: r.Header.Get("Authorization"), At: time.Now()}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&request)
	_, _ = io.Copy(io.Discard, r.Body) // or the server would not notice the client leave
	switch reasoning := request.Model == ReasoningModel; {
	case err != nil || r.Header.Get("Content-Type") != "application/json" || len(request.Messages) == 0 || request.Stream:
		return Fail(http.StatusBadRequest, "invalid_request", "This is no request for one whole chat completion.")
	case !reasoning && request.Model != Model:
		return Fail(http.StatusNotFound, "model_not_found", "There is no model "+request.Model+".")
	case reasoning && request.MaxTokens != 0:
		return Fail(http.StatusBadRequest, "unsupported_parameter", "This model takes 'max_completion_tokens' and not 'max_tokens'.")
	case reasoning && request.Temperature != nil:
		return Fail(http.StatusBadRequest, "unsupported_value", "This model takes only the default 'temperature'.")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	return s.answer(request)
}
