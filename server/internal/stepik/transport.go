// Package stepik downloads a task from stepik.org into the folder that stepik-grader would make of it.
// The hosts that it talks to are fixed here, so no file, variable or link can send the token elsewhere.
package stepik

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	host = "stepik.org"
	site = "https://" + host

	requestTimeout = 30 * time.Second
	retries        = 3
	// longestWait bounds the Retry-After that is sat out. Past it, the learner is told instead.
	longestWait = time.Minute
)

func onStepik(u *url.URL) bool {
	name := strings.ToLower(u.Host)
	return u.Scheme == "https" && (name == host || strings.HasSuffix(name, "."+host))
}

func onGitHub(u *url.URL) bool {
	hosts := []string{"github.com", "api.github.com", "raw.githubusercontent.com", "codeload.github.com"}
	return u.Scheme == "https" && slices.Contains(hosts, strings.ToLower(u.Host))
}

// A gate decides about each request on its own, so a redirect gets the same scrutiny as a link.
type gate struct {
	token func() string
	next  http.RoundTripper
}

func (g gate) RoundTrip(request *http.Request) (*http.Response, error) {
	switch {
	case onStepik(request.URL):
		request = request.Clone(request.Context())
		if token := g.token(); token != "" {
			request.Header.Set("Authorization", "Bearer "+token)
		}
	case !onGitHub(request.URL):
		return nil, fmt.Errorf("%s://%s is not Stepik's or GitHub's HTTPS address, so it is not contacted", request.URL.Scheme, request.URL.Host)
	}
	return g.next.RoundTrip(request)
}

// direct makes one request, and follows no redirect.
func direct(network http.RoundTripper) *http.Client {
	return &http.Client{
		Transport: network, Timeout: requestTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// patient retries broken connections, 429 and 5xx, with doubling waits or as Retry-After says.
func patient(network http.RoundTripper, firstWait time.Duration) http.RoundTripper {
	return &retryablehttp.RoundTripper{Client: &retryablehttp.Client{
		HTTPClient: direct(network), RetryMax: retries, RetryWaitMin: firstWait, RetryWaitMax: longestWait,
		Backoff: retryablehttp.DefaultBackoff, ErrorHandler: retryablehttp.PassthroughErrorHandler,
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			if retryablehttp.DefaultBackoff(0, 0, 0, response) > longestWait {
				return false, nil
			}
			return retryablehttp.DefaultRetryPolicy(ctx, response, err)
		},
	}}
}
