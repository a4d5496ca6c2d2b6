package servertest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// patience is long enough for a machine that is busy with other tests.
const patience = 2 * time.Minute

// A Client calls a server as one person.
type Client struct {
	T     testing.TB
	URL   string
	Token string
	// Session and Password are those that it signed in with.
	Session  api.Session
	Password string
	header   http.Header
}

// Object is a JSON body written in place.
type Object = map[string]any

// A Response has been read whole.
type Response struct {
	Status  int
	Header  http.Header
	Body    []byte
	t       testing.TB
	request string
}

// With returns the client with one more header.
func (c Client) With(name, value string) Client {
	header := http.Header{}
	maps.Copy(header, c.header)
	header.Set(name, value)
	c.header = header
	return c
}

// Holding returns the client with another token.
func (c Client) Holding(token string) Client {
	c.Token = token
	return c
}

func (c Client) headers() http.Header {
	if c.Token != "" {
		return c.With("Authorization", "Bearer "+c.Token).header
	}
	return c.With("Accept", "*/*").header
}

// Try sends a request such as "GET runs/ID", beneath /api/v1 unless the path begins with a slash.
// A body that is a string or bytes goes as it is, and any other as JSON.
func (c Client) Try(request string, body any) (Response, error) {
	method, path, _ := strings.Cut(request, " ")
	if !strings.HasPrefix(path, "/") {
		path = "/api/v1/" + path
	}
	var content []byte
	switch body := body.(type) {
	case nil:
	case string:
		content = []byte(body)
	case []byte:
		content = body
	default:
		content, _ = json.Marshal(body) // a test's own value
	}
	sent, err := http.NewRequestWithContext(c.T.Context(), method, c.URL+path, bytes.NewReader(content))
	if err != nil {
		return Response{}, err
	}
	sent.Header = c.headers()
	sent.Host = cmp.Or(sent.Header.Get("Host"), sent.Host)
	answer, err := (&http.Client{Timeout: patience}).Do(sent)
	if err != nil {
		return Response{}, err
	}
	defer answer.Body.Close()
	content, err = io.ReadAll(answer.Body)
	return Response{answer.StatusCode, answer.Header, content, c.T, method + " " + sent.URL.Path}, err
}

// Do is Try for a server that must answer, and in the shape that its document promises.
func (c Client) Do(request string, body any) Response {
	c.T.Helper()
	response, err := c.Try(request, body)
	Check(c.T, err)
	if err := c.document().check(response); err != nil {
		c.T.Errorf("%s: the answer %.300s breaks the OpenAPI document: %v", request, response.Body, err)
	}
	return response
}

// Call is Do for a request that must succeed with a T.
func Call[T any](c Client, request string, body any) T {
	c.T.Helper()
	return decode[T](c.Do(request, body))
}

func decode[T any](r Response) (answer T) {
	r.t.Helper()
	Check(r.t, json.Unmarshal(r.OK().Body, &answer))
	return answer
}

// OK ends the test unless the request succeeded.
func (r Response) OK() Response {
	r.t.Helper()
	if r.Status/100 != 2 {
		r.t.Fatalf("%s: %d %s", r.request, r.Status, r.Body)
	}
	return r
}

// Refusal is the answer's error. It is empty for a success.
func (r Response) Refusal() api.Error {
	body := api.ErrorBody{Error: &api.Error{}}
	_ = json.Unmarshal(r.Body, &body) // what is not JSON is no refusal
	return *body.Error
}

// Refused fails the test unless the answer has this status and code, and a message with each of mentions.
func (r Response) Refused(status int, code string, mentions ...string) {
	r.t.Helper()
	refusal := r.Refusal()
	missing := slices.ContainsFunc(mentions, func(text string) bool { return !strings.Contains(refusal.Message, text) })
	if r.Status != status || refusal.Code != code || missing {
		r.t.Errorf("%s: %d %.500s, want %d %s %q", r.request, r.Status, r.Body, status, code, mentions)
	}
	if status == http.StatusTooManyRequests && r.Header.Get("Retry-After") == "" {
		r.t.Errorf("%s: no Retry-After", r.request)
	}
}
