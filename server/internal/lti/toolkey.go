package lti

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"path"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"github.com/tryout-judge/tryout/server/internal/auth"
)

const messageLife = 5 * time.Minute

// A toolKey is the server's own. Most servers never need one, so it is loaded on first use.
type toolKey struct {
	load func() (*rsa.PrivateKey, error)

	mu  sync.Mutex
	key jose.JSONWebKey
}

func (k *toolKey) get() (jose.JSONWebKey, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.key.Key != nil {
		return k.key, nil
	}
	private, err := k.load()
	if err != nil {
		return k.key, err
	}
	key := jose.JSONWebKey{Key: private, Algorithm: string(jose.RS256), Use: "sig"}
	thumbprint, err := key.Thumbprint(crypto.SHA256)
	if err == nil {
		key.KeyID = base64.RawURLEncoding.EncodeToString(thumbprint)
		k.key = key
	}
	return k.key, err
}

// sign makes a short-lived message from the tool with this client ID.
func (k *toolKey) sign(clientID, audience string, claims map[string]any) (string, error) {
	key, err := k.get()
	if err != nil {
		return "", err
	}
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: key}, new(jose.SignerOptions).WithType("JWT"))
	if err != nil {
		return "", err
	}
	// Platforms refuse a message from the future, and their clocks may be a little behind.
	issued := time.Now().Add(-5 * time.Second)
	return jwt.Signed(signer).Claims(jwt.Claims{
		Issuer: clientID, Audience: jwt.Audience{audience}, ID: rand.Text(),
		IssuedAt: jwt.NewNumericDate(issued), Expiry: jwt.NewNumericDate(issued.Add(messageLife)),
	}).Claims(claims).Serialize()
}

// grant travels in a link to a problem. It shows that someone who could use the problem made the link,
// which therefore still works in a copy of the course.
func (k *toolKey) grant(problem string) (string, error) {
	key, err := k.get()
	if err != nil {
		return "", err
	}
	signer := auth.Signer(x509.MarshalPKCS1PrivateKey(key.Key.(*rsa.PrivateKey)))
	return path.Ext(signer.Sign("lti_grant", problem))[1:], nil
}

// PublicKeys is what platforms check the server's messages with.
func (s *Service) PublicKeys() (jose.JSONWebKeySet, error) {
	key, err := s.key.get()
	return jose.JSONWebKeySet{Keys: []jose.JSONWebKey{key.Public()}}, err
}
