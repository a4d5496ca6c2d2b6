package judge0

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	callbackTries   = 3
	callbackTimeout = 5 * time.Second // of one try
	callbackPause   = 500 * time.Millisecond
	callbacksAtOnce = 16
	// Past maxWaitingCallbacks, a submission that asks for another is refused.
	maxWaitingCallbacks = 1000
	maxCallbackURL      = 2048
)

// callbacks go only to the operator's hosts, since a request must not choose what the server connects to.
type callbacks struct {
	hosts   []string
	client  *retryablehttp.Client
	turns   chan struct{}
	waiting atomic.Int64
	alive   context.Context
	stop    context.CancelFunc
}

func newCallbacks(hosts []string) (*callbacks, error) {
	c := &callbacks{client: retryablehttp.NewClient(), turns: make(chan struct{}, callbacksAtOnce)}
	for _, host := range hosts {
		if parsed, err := url.Parse("//" + host); err != nil || parsed.Host != host || parsed.Hostname() == "" || strings.Contains(host, "*") {
			return nil, fmt.Errorf("--judge0-callback-hosts %q must be a host, such as app.example.edu or 10.0.0.5:3000", host)
		}
		c.hosts = append(c.hosts, strings.ToLower(host))
	}
	c.alive, c.stop = context.WithCancel(context.Background())
	c.client.Logger, c.client.ErrorHandler, c.client.RetryMax = nil, retryablehttp.PassthroughErrorHandler, callbackTries-1
	c.client.Backoff = func(_, _ time.Duration, try int, _ *http.Response) time.Duration { return callbackPause << try }
	c.client.HTTPClient.Timeout = callbackTimeout
	c.client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return c, nil
}

// check takes a listed host without a port to mean the scheme's usual one.
func (c *callbacks) check(address string) error {
	if len(c.hosts) == 0 {
		return errors.New("setting callback is not allowed")
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || len(address) > maxCallbackURL {
		return fmt.Errorf("must be an http or https address of at most %d bytes", maxCallbackURL)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	host := strings.TrimSuffix(strings.ToLower(u.Host), usualPort)
	if !slices.Contains(c.hosts, host) && !slices.Contains(c.hosts, host+usualPort) {
		return fmt.Errorf("%.200q is not among this server's --judge0-callback-hosts", host)
	}
	return nil
}

func (c *callbacks) backedUp() bool {
	return c.waiting.Load() >= maxWaitingCallbacks
}

// resumeCallbacks sends those that a stop or a crash left owing.
func (s *Service) resumeCallbacks() error {
	type owed struct{ token, address string }
	list, err := store.All(s.options.DB, func(o *owed) []any { return []any{&o.token, &o.address} }, `SELECT token, address FROM judge0_callbacks`)
	for _, o := range list {
		s.following.Go(func() { s.callBack(o.token, o.address) })
	}
	return err
}

// callBack reads the submission only when its turn has come. It logs no address, which often holds a secret.
func (s *Service) callBack(token, address string) {
	c := s.callbacks
	c.waiting.Add(1)
	defer c.waiting.Add(-1)
	c.turns <- struct{}{}
	defer func() { <-c.turns }()

	reply, err := s.Get(token, View{fields: usualFields, base64: true})
	if err == nil {
		err = c.put(address, reply)
	}
	if err != nil && c.alive.Err() != nil {
		return // it stays owed
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if err := errors.Join(err, s.options.DB.Exec(`DELETE FROM judge0_callbacks WHERE token = ?`, token)); err != nil {
		s.options.Log.Warn("a Judge0 callback was not delivered", "error", err)
	}
}

func (c *callbacks) put(address string, reply Reply) error {
	if err := c.check(address); err != nil { // the hosts may have changed with a restart
		return err
	}
	body, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	request, err := retryablehttp.NewRequestWithContext(c.alive, http.MethodPut, address, body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s answered %d", request.Host, response.StatusCode)
	}
	return nil
}
