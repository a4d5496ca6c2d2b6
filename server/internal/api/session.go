package api

import "time"

// A Guest is an identity without an account. Keep its token and send it as "Authorization: Bearer".
type Guest struct {
	Token string `json:"token"`
}

// A Login starts a session.
type Login struct {
	Username string `json:"username"`
	Password string `json:"password"`
	// GuestToken moves that guest's submissions to the account.
	GuestToken string `json:"guest_token,omitempty"`
	// Cookie puts the refresh token in a cookie that scripts cannot read, instead of in the answer.
	Cookie bool `json:"cookie,omitempty"`
}

// A Session holds a short-lived access token, sent as "Authorization: Bearer", and the means to renew it.
type Session struct {
	AccessToken string `json:"access_token"`
	// ExpiresIn is the access token's life in seconds.
	ExpiresIn int `json:"expires_in"`
	// RefreshToken works once: every refresh gives the next.
	RefreshToken string `json:"refresh_token,omitempty"`
	User         User   `json:"user"`
}

// A Refresh renews a session. Without a token, the cookie is used.
type Refresh struct {
	RefreshToken string `json:"refresh_token,omitempty"`
}

// An EmbedLogin asks for a session, good only for running and submitting, to hand to another site's page.
type EmbedLogin struct {
	// Origin is that of the page. It must be one of the server's embed origins.
	Origin     string `json:"origin"`
	GuestToken string `json:"guest_token,omitempty"`
}

// A NewKey asks for an API key.
type NewKey struct {
	Name string `json:"name"`
}

// A Key lets a program act as its owner until it is revoked.
type Key struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"created_at"`
	// Token is shown only when the key is made.
	Token string `json:"token,omitempty"`
}

// Keys lists the caller's API keys.
type Keys struct {
	Keys []Key `json:"keys"`
}
