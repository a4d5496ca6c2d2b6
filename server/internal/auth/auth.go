package auth

import (
	"crypto/rand"
	"strconv"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// The purposes of tokens, with their claims.
const (
	guestToken   = "tryout_guest"   // guest ID
	accessToken  = "tryout_access"  // credential ID, expiry
	refreshToken = "tryout_refresh" // credential ID, generation
	keyToken     = "tryout_key"     // credential ID
)

// A Service checks every token against the database, so that nothing revoked is ever accepted.
type Service struct {
	db       *store.DB
	signer   Signer
	watchers watchers
}

// New makes a Service.
func New(db *store.DB, signer Signer) *Service {
	return &Service{db: db, signer: signer}
}

// NewGuest makes an identity without storing anything.
func (s *Service) NewGuest() (id, token string) {
	id = rand.Text()
	return id, s.signer.Sign(guestToken, id)
}

// GuestID returns whom a guest token names, or "".
func (s *Service) GuestID(token string) string {
	if claims := s.signer.Verify(guestToken, token); claims != nil {
		return claims[0]
	}
	return ""
}

// Identify says who holds a token. An empty one is a visitor's.
func (s *Service) Identify(token, address string) (Caller, error) {
	caller := Caller{Address: address}
	if token == "" {
		return caller, nil
	}
	if caller.ID = s.GuestID(token); caller.ID != "" {
		caller.Role = api.RoleGuest
		return caller, nil
	}
	if claims := s.signer.Verify(keyToken, token); claims != nil {
		caller.Credential = claims[0]
		return s.Recheck(caller)
	}
	claims := s.signer.Verify(accessToken, token)
	if claims == nil {
		return Caller{}, api.Unauthorized("invalid_token", "This token is not one of this server's. Sign in again.")
	}
	if expiry, _ := strconv.ParseInt(claims[1], 10, 64); time.Now().Unix() >= expiry {
		return Caller{}, api.Unauthorized("token_expired", "This access token has expired. Refresh the session.")
	}
	caller.Credential = claims[0]
	return s.Recheck(caller)
}

// Recheck brings a caller who was identified earlier up to date, or refuses one who has since lost the right.
func (s *Service) Recheck(caller Caller) (Caller, error) {
	if caller.Credential == "" {
		return caller, nil
	}
	held, err := findCredential(s.db, caller.Credential)
	if err != nil {
		return Caller{}, err
	}
	caller.ID, caller.Role, caller.Kind = held.user.ID, held.user.Role, held.kind
	caller.Parallel = held.user.ParallelSubmissions || held.user.Role == api.RoleSuperuser
	caller.Course, caller.Problem = held.seat.Course, held.seat.Problem
	if held.kind == Embed {
		caller.Role = api.RoleUser
	}
	return caller, nil
}
