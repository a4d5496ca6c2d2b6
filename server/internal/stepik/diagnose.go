package stepik

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A Finding is one step of signing in: what was found, or else why it fails.
type Finding struct {
	Subject, Detail string
	Err             error
}

// Diagnose tries the steps of signing in, up to the first that fails. It opens no browser and shows no secret.
// With an Address, it also asks for that step.
func (c *Client) Diagnose(ctx context.Context, at *Address) []Finding {
	var findings []Finding
	try := func(subject string, check func(context.Context) (string, error)) bool {
		detail, err := check(ctx)
		findings = append(findings, Finding{subject, detail, err})
		return err == nil
	}
	if try("token", c.checkToken) && try("account", c.checkAccount) {
		if at != nil {
			try("step", func(ctx context.Context) (string, error) {
				t, err := c.task(ctx, *at)
				return t.folder(), err
			})
		}
		return findings
	}
	try("redirect", func(ctx context.Context) (string, error) {
		listener, err := c.listen(ctx)
		if err != nil {
			return "", err
		}
		return c.secrets.RedirectURI + " is free for a new sign-in; the application on Stepik must have exactly this URI", listener.Close()
	})
	return findings
}

func (c *Client) checkToken(ctx context.Context) (string, error) {
	switch {
	case c.secrets.fresh():
		return "stored, and not expired", nil
	case c.secrets.RefreshToken == "":
		return "", errors.New("not signed in: `tryout stepik get URL` opens the browser to do it")
	}
	return "had expired, and was refreshed", c.refresh(ctx)
}

func (c *Client) checkAccount(ctx context.Context) (string, error) {
	const currentUser = site + "/api/stepics/1"
	body, err := c.get(ctx, currentUser)
	if unauthorized(err) && c.secrets.RefreshToken != "" {
		if err = c.refresh(ctx); err == nil {
			body, err = c.get(ctx, currentUser)
		}
	}
	if err != nil {
		return "", err
	}
	var reply struct {
		Users []struct {
			First string `json:"first_name"`
			Last  string `json:"last_name"`
			Guest bool   `json:"is_guest"`
		}
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return "", fmt.Errorf("the answer is not Stepik's, so a proxy or a Wi-Fi sign-in page may be in the way: %w", err)
	}
	if len(reply.Users) == 0 || reply.Users[0].Guest {
		return "", fmt.Errorf("Stepik takes you for a guest: remove access_token from %s to sign in again", c.secrets.path)
	}
	return strings.TrimSpace(reply.Users[0].First + " " + reply.Users[0].Last), nil
}
