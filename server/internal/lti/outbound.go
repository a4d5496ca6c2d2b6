package lti

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/server/internal/origin"
)

const (
	requestTime = 15 * time.Second
	maxAnswer   = 1 << 20
	maxAddress  = 2000
)

// newClient follows no redirect, since that could lead to an address which checkAddress would refuse.
func newClient() *http.Client {
	return &http.Client{
		Timeout:       requestTime,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment, MaxResponseHeaderBytes: 64 << 10,
			MaxIdleConnsPerHost: sendersPerPlatform, IdleConnTimeout: time.Minute,
		},
	}
}

// checkAddress insists on HTTPS, which also keeps a platform from aiming the server at the plain services of its network.
// The exception is a trial with both on one machine.
func checkAddress(server, address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.User != nil || len(address) > maxAddress {
		return fmt.Errorf("%.200q is not a web address", address)
	}
	own, err := url.Parse(server)
	trial := err == nil && origin.IsLocal(own.Hostname()) && origin.IsLocal(u.Hostname())
	if u.Scheme == "https" || u.Scheme == "http" && trial {
		return nil
	}
	return fmt.Errorf("%.200q must begin with https://", address)
}

// A request is one call to a platform. With a body it is a POST.
type request struct {
	url, token, mediaType string
	body                  any
}

// A statusError is a platform's answer that was not a success.
type statusError struct {
	status int
	body   []byte
}

func (e statusError) Error() string {
	words := strings.Fields(fmt.Sprintf("%.300s", e.body))
	return fmt.Sprintf("the platform answered %d: %s", e.status, cmp.Or(strings.Join(words, " "), http.StatusText(e.status)))
}

// do reads the JSON of a success into answer, unless that is nil.
func (r request) do(ctx context.Context, client *http.Client, answer any) error {
	method, content := http.MethodGet, []byte(nil)
	if r.body != nil {
		var err error
		if content, err = json.Marshal(r.body); err != nil {
			return err
		}
		method = http.MethodPost
	}
	sent, err := http.NewRequestWithContext(ctx, method, r.url, bytes.NewReader(content))
	if err != nil {
		return err
	}
	if answer != nil {
		sent.Header.Set("Accept", "application/json")
	}
	if r.body != nil {
		sent.Header.Set("Content-Type", r.mediaType)
	}
	if r.token != "" {
		sent.Header.Set("Authorization", "Bearer "+r.token)
	}
	response, err := client.Do(sent)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	content, err = io.ReadAll(io.LimitReader(response.Body, maxAnswer+1))
	switch {
	case err != nil:
		return err
	case response.StatusCode/100 != 2:
		return statusError{response.StatusCode, content}
	case answer == nil:
		return nil
	case len(content) > maxAnswer:
		return fmt.Errorf("the answer is over %d KiB", maxAnswer>>10)
	}
	if err := json.Unmarshal(content, answer); err != nil {
		return fmt.Errorf("the answer is not the JSON expected: %w", err)
	}
	return nil
}
