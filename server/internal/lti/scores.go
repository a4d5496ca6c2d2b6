package lti

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// fullMarks is the scale of every score sent. A platform fits it to its own column.
const fullMarks = 100

// A score is one message of Assignment and Grade Services.
type score struct {
	subject, lineItem    string
	percent              float64
	stampedAt, submitted time.Time
}

type tokenFunc func() (*oauth2.Token, error)

func (f tokenFunc) Token() (*oauth2.Token, error) { return f() }

// send returns nil once the platform has accepted the score.
func (s *Service) send(ctx context.Context, platformID string, sc score) error {
	source, _ := s.tokens.LoadOrStore(platformID, oauth2.ReuseTokenSource(nil, tokenFunc(func() (*oauth2.Token, error) {
		return s.fetchToken(ctx, platformID)
	})))
	token, err := source.(oauth2.TokenSource).Token()
	if err != nil {
		return fmt.Errorf("asking for an access token: %w", err)
	}
	// Moodle's line items have a query, which must stay at the end.
	address, err := url.Parse(sc.lineItem)
	if err != nil {
		return err
	}
	const milliseconds = "2006-01-02T15:04:05.000-07:00"
	err = request{address.JoinPath("scores").String(), token.AccessToken, "application/vnd.ims.lis.v1.score+json", map[string]any{
		"userId": sc.subject, "scoreGiven": sc.percent, "scoreMaximum": fullMarks,
		"activityProgress": "Completed", "gradingProgress": "FullyGraded", "timestamp": sc.stampedAt.UTC().Format(milliseconds),
		// Without this, work that was handed in on time and delivered after an outage would count as late.
		"submission": map[string]string{"submittedAt": sc.submitted.UTC().Format(milliseconds)},
	}}.do(ctx, s.client, nil)
	if refusal, ok := errors.AsType[statusError](err); ok && (refusal.status == http.StatusUnauthorized || refusal.status == http.StatusForbidden) {
		s.tokens.CompareAndDelete(platformID, source)
	}
	return err
}

// fetchToken reads the settings afresh, since an admin may have mended them.
func (s *Service) fetchToken(ctx context.Context, platformID string) (*oauth2.Token, error) {
	p, err := findPlatform(s.options.DB, platformID)
	if err != nil {
		return nil, err
	}
	client, endpoint := p.Settings.ClientID, p.Settings.TokenURL
	assertion, err := s.key.sign(client, cmp.Or(p.Settings.TokenAudience, endpoint), map[string]any{"sub": client})
	if err != nil {
		return nil, err
	}
	config := clientcredentials.Config{
		TokenURL: endpoint, Scopes: []string{scoreScope}, AuthStyle: oauth2.AuthStyleInParams,
		EndpointParams: url.Values{
			"client_assertion_type": {"urn:ietf:params:oauth:client-assertion-type:jwt-bearer"}, "client_assertion": {assertion},
		},
	}
	token, err := config.Token(context.WithValue(ctx, oauth2.HTTPClient, s.client))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return nil, statusError{refusal.Response.StatusCode, refusal.Body}
	}
	return token, err
}
