package stepik

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

const (
	maxDownload = 64 << 20
	maxPages    = 100
)

// Surroundings are all that a Client needs of the world.
type Surroundings struct {
	Network http.RoundTripper
	// Browse shows the learner the page on which to sign in.
	Browse func(address string)
	// FirstWait comes before the first retry.
	FirstWait time.Duration
}

// A Client acts for one learner. It is not for concurrent use.
type Client struct {
	Surroundings
	secrets *Secrets
	web     *http.Client
}

// NewClient makes a Client, which keeps the secrets' file up to date.
func NewClient(secrets *Secrets, s Surroundings) *Client {
	guarded := gate{token: func() string { return secrets.AccessToken }, next: patient(s.Network, s.FirstWait)}
	return &Client{Surroundings: s, secrets: secrets, web: &http.Client{Transport: guarded}}
}

// A statusError is an answer other than 200.
type statusError struct {
	url        *url.URL
	code       int
	retryAfter string
}

func (e *statusError) Error() string {
	text := fmt.Sprintf("%s%s answered %d %s", e.url.Host, e.url.Path, e.code, http.StatusText(e.code))
	switch {
	case e.retryAfter != "":
		return text + ": try again later (Retry-After: " + e.retryAfter + ")"
	case onStepik(e.url) && (e.code == http.StatusForbidden || e.code == http.StatusNotFound):
		return text + ": check the address, and that your account has joined the course"
	}
	return text
}

func unauthorized(err error) bool {
	status, ok := errors.AsType[*statusError](err)
	return ok && status.code == http.StatusUnauthorized && onStepik(status.url)
}

// download gets an address. If Stepik has stopped taking the token before its time, it signs in again once.
func (c *Client) download(ctx context.Context, address string) ([]byte, error) {
	body, err := c.get(ctx, address)
	if !unauthorized(err) {
		return body, err
	}
	if err := c.renew(ctx); err != nil {
		return nil, err
	}
	return c.get(ctx, address)
}

func (c *Client) get(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := c.web.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, &statusError{request.URL, response.StatusCode, response.Header.Get("Retry-After")}
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxDownload+1))
	if len(body) > maxDownload {
		return nil, fmt.Errorf("%s is larger than %d MiB", address, maxDownload>>20)
	}
	return body, err
}

// find pages through a list of the API until an item matches, and gives nil if none does.
// Every reply is such a list under the resource's name, even that for one object.
func find[T any](ctx context.Context, c *Client, resource, path string, query url.Values, match func(T) bool) (*T, error) {
	for page := 1; page <= maxPages; page++ {
		query.Set("page", strconv.Itoa(page))
		body, err := c.download(ctx, site+"/api/"+path+"?"+query.Encode())
		if err != nil {
			return nil, err
		}
		items, more, err := decodePage[T](body, resource)
		if err != nil {
			return nil, fmt.Errorf("Stepik's answer about %s is not as its API documents: %w", path, err)
		}
		for _, item := range items {
			if match(item) {
				return &item, nil
			}
		}
		if !more {
			return nil, nil
		}
	}
	return nil, fmt.Errorf("Stepik's list of %s goes on past %d pages", resource, maxPages)
}

func decodePage[T any](body []byte, resource string) (items []T, more bool, err error) {
	var lists map[string]json.RawMessage
	var meta struct {
		HasNext bool `json:"has_next"`
	}
	if err := json.Unmarshal(body, &lists); err != nil {
		return nil, false, err
	}
	err = errors.Join(json.Unmarshal(lists[resource], &items), json.Unmarshal(lists["meta"], &meta))
	return items, meta.HasNext, err
}

func first[T any](T) bool { return true }
