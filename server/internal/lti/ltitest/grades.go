package ltitest

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// A Score is one that the platform accepted.
type Score struct {
	Link       string    `json:"link"`
	User       string    `json:"userId"`
	Given      *float64  `json:"scoreGiven"`
	Maximum    float64   `json:"scoreMaximum"`
	Activity   string    `json:"activityProgress"`
	Grading    string    `json:"gradingProgress"`
	Timestamp  time.Time `json:"timestamp"`
	Submission struct {
		SubmittedAt time.Time `json:"submittedAt"`
	} `json:"submission"`
}

// Percentages lists all that the platform has accepted for one student on one link, oldest first.
func (p *Platform) Percentages(link, user string) []float64 {
	defer p.lock()()
	all := []float64{}
	for _, score := range p.scores {
		if score.Link == link && score.User == user {
			all = append(all, 100**score.Given/score.Maximum)
		}
	}
	return all
}

// fromTool reads a message that the tool has signed, and not sent before.
func (p *Platform) fromTool(token string, expected jwt.Expected, into ...any) error {
	signed, err := jwt.ParseSigned(token, []jose.SignatureAlgorithm{jose.RS256})
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(context.Background(), http.MethodGet, p.tool.KeysURL, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var keys jose.JSONWebKeySet
	var claims jwt.Claims
	if err := errors.Join(json.NewDecoder(response.Body).Decode(&keys), signed.Claims(&keys, append(into, &claims)...)); err != nil {
		return err
	}
	expected.Issuer = ClientID
	defer func() { p.seen[claims.ID] = true }()
	return errors.Join(claims.ValidateWithLeeway(expected, 0), rules{
		"iat and exp":                claims.IssuedAt != nil && claims.Expiry != nil,
		"a new jti":                  claims.ID != "" && !p.seen[claims.ID],
		"a public key, with its alg": keys.Keys[0].IsPublic() && keys.Keys[0].Algorithm == "RS256",
	}.check())
}

func (p *Platform) token(r *http.Request) (any, error) {
	err := errors.Join(rules{
		"client credentials": r.PostFormValue("grant_type") == "client_credentials",
		"an assertion":       r.PostFormValue("client_assertion_type") == "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
		"the score scope":    r.PostFormValue("scope") == scoreScope,
		"no other login":     r.Header.Get("Authorization") == "",
	}.check(), p.fromTool(r.PostFormValue("client_assertion"), jwt.Expected{Subject: ClientID, AnyAudience: jwt.Audience{p.URL + "/token"}}))
	if err != nil {
		return nil, err
	}
	token := rand.Text()
	p.tokens[token] = true
	return map[string]any{"access_token": token, "token_type": "Bearer", "expires_in": 3600, "scope": scoreScope}, nil
}

func (p *Platform) takeScore(r *http.Request) (any, error) {
	if !p.tokens[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")] {
		return nil, errUnauthorized
	}
	score := Score{Link: r.PathValue("link")}
	err := json.NewDecoder(r.Body).Decode(&score)
	outdated := slices.ContainsFunc(p.scores, func(old Score) bool {
		return old.Link == score.Link && old.User == score.User && old.Timestamp.Unix() >= score.Timestamp.Unix()
	})
	if err = errors.Join(err, (rules{
		"the score's media type":      r.Header.Get("Content-Type") == "application/vnd.ims.lis.v1.score+json",
		"the line item's query":       r.URL.RawQuery == "type_id=1",
		"a user":                      score.User != "",
		"a score within its maximum":  score.Given != nil && *score.Given >= 0 && *score.Given <= score.Maximum && score.Maximum > 0,
		"a final grade":               score.Activity == "Completed" && score.Grading == "FullyGraded",
		"a timestamp, a second later": !score.Timestamp.IsZero() && !outdated,
		"a submission made before":    !score.Submission.SubmittedAt.IsZero() && !score.Submission.SubmittedAt.After(score.Timestamp),
	}).check()); err != nil {
		return nil, err
	}
	p.scores = append(p.scores, score)
	return struct{}{}, nil
}
