package stepik

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/oauth2"
)

// Applications is where a learner registers the application whose keys go into the secrets' file.
const Applications = site + "/oauth2/applications/"

const (
	signInTime      = 2 * time.Minute
	expiryMargin    = time.Minute
	defaultLifetime = time.Hour
)

func (c *Client) oauth(ctx context.Context) (context.Context, *oauth2.Config) {
	// A code or a refresh token works once, so these requests are not retried.
	return context.WithValue(ctx, oauth2.HTTPClient, direct(c.Network)), &oauth2.Config{
		ClientID: c.secrets.ClientID, ClientSecret: c.secrets.ClientSecret, RedirectURL: c.secrets.RedirectURI,
		Endpoint: oauth2.Endpoint{AuthURL: site + "/oauth2/authorize/", TokenURL: site + "/oauth2/token/", AuthStyle: oauth2.AuthStyleInHeader},
	}
}

// SignIn uses the stored token while it lasts, then the refresh token, and the browser as a last resort.
func (c *Client) SignIn(ctx context.Context) error {
	if c.secrets.fresh() {
		return nil
	}
	return c.renew(ctx)
}

func (c *Client) renew(ctx context.Context) error {
	if c.secrets.RefreshToken != "" {
		err := c.refresh(ctx)
		if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); !ok || refusal.ErrorCode != "invalid_grant" {
			return err
		}
	}
	ctx, config := c.oauth(ctx)
	code, err := c.authorise(ctx, config)
	if err != nil {
		return err
	}
	return c.keep(config.Exchange(ctx, code))
}

func (c *Client) refresh(ctx context.Context) error {
	ctx, config := c.oauth(ctx)
	return c.keep(config.TokenSource(ctx, &oauth2.Token{RefreshToken: c.secrets.RefreshToken}).Token())
}

func (c *Client) keep(token *oauth2.Token, err error) error {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return fmt.Errorf("Stepik refused to sign you in: %s%.0w", c.explain(refusal.ErrorCode, refusal.Response.Status), err)
	}
	if err != nil {
		return fmt.Errorf("signing in to Stepik: %w", err)
	}
	if token.Expiry.IsZero() {
		token.Expiry = time.Now().Add(defaultLifetime)
	}
	c.secrets.AccessToken, c.secrets.RefreshToken, c.secrets.ExpiresAt = token.AccessToken, token.RefreshToken, float64(token.Expiry.Unix())
	return c.secrets.Save()
}

// explain puts an OAuth error code into words.
func (c *Client) explain(code, otherwise string) string {
	switch code {
	case "invalid_client":
		return fmt.Sprintf("it does not know the client_id and client_secret in %s; copy them again from %s", c.secrets.path, Applications)
	case "unauthorized_client", "unsupported_grant_type":
		return "the application's grant type must be \"Authorization code\"; change it at " + Applications
	case "invalid_grant":
		return "the sign-in has expired or was revoked; `tryout stepik get` will open the browser for a new one"
	case "access_denied":
		return "access was declined in the browser"
	}
	return otherwise
}

// listen opens the redirect address, which must be on this machine: the code that arrives there is a secret.
func (c *Client) listen(ctx context.Context) (net.Listener, error) {
	u, err := url.Parse(c.secrets.RedirectURI)
	if err != nil || u.Scheme != "http" || u.Port() == "" || u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback() {
		return nil, fmt.Errorf("%s: redirect_uri must be a port of this machine, such as %s", c.secrets.path, DefaultRedirect)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", u.Host)
	if err != nil {
		return nil, fmt.Errorf("%w: stop what uses the port (`tryout serve`?), or change redirect_uri in %s and at %s", err, c.secrets.path, Applications)
	}
	return listener, nil
}

// authorise sends the learner to Stepik, and waits for their browser to come back with a code.
func (c *Client) authorise(ctx context.Context, config *oauth2.Config) (string, error) {
	listener, err := c.listen(ctx)
	if err != nil {
		return "", err
	}
	state, returned := rand.Text(), make(chan url.Values, 1)
	server := &http.Server{ReadHeaderTimeout: requestTimeout, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("state") != state {
			http.Error(w, "This is not the sign-in that Tryout is waiting for.", http.StatusBadRequest)
			return
		}
		const done = "You can close this page and return to the terminal.\n"
		w.Header().Set("Content-Length", fmt.Sprint(len(done)))
		_, _ = fmt.Fprint(w, done)
		_ = http.NewResponseController(w).Flush()
		select {
		case returned <- r.URL.Query():
		default:
		}
	})}
	go func() { _ = server.Serve(listener) }()
	defer server.Close()
	go c.Browse(config.AuthCodeURL(state)) // which may not return until the browser closes

	select {
	case query := <-returned:
		if query.Get("code") == "" {
			return "", fmt.Errorf("Stepik did not sign you in: %s", c.explain(query.Get("error"), fmt.Sprintf("%q", query.Get("error"))))
		}
		return query.Get("code"), nil
	case <-time.After(signInTime):
		return "", fmt.Errorf("the browser did not come back in %s: check that the application at %s has exactly the redirect URI %s", signInTime, Applications, config.RedirectURL)
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
