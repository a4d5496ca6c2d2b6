package auth

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strings"
)

// A Signer is the secret that makes tokens. A token is its purpose, its claims and their signature, joined by dots.
type Signer []byte

// Sign makes a token. No claim may hold a dot.
func (s Signer) Sign(purpose string, claims ...string) string {
	payload := purpose + "." + strings.Join(claims, ".")
	mac := hmac.New(sha256.New, s)
	mac.Write([]byte(payload))
	return payload + "." + base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// Verify returns the claims of a token that Sign made for this purpose, or nil.
func (s Signer) Verify(purpose, token string) []string {
	const maxLength = 1024
	if len(token) > maxLength || !strings.HasPrefix(token, purpose+".") {
		return nil
	}
	parts := strings.Split(token, ".")
	claims := parts[1 : len(parts)-1]
	if !hmac.Equal([]byte(token), []byte(s.Sign(purpose, claims...))) {
		return nil
	}
	return claims
}
