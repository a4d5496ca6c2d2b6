// Package accounts holds the rules about people: who may register, sign in, and act on whom.
package accounts

import (
	"crypto/rand"
	"runtime"
	"time"

	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// Options are the operator's choices.
type Options struct {
	// OpenRegistration lets people register without a join code.
	OpenRegistration     bool
	RegistrationsPerHour int
	// LoginsPerMinute bounds the failed sign-ins to one account from one address.
	LoginsPerMinute int
}

// An account can be guessed at from several addresses, and an address can guess at several accounts.
// Their bounds are multiples of LoginsPerMinute: wide enough that one address cannot lock an account's
// owner out, and that a lecture hall's typing mistakes lock no one out.
const (
	failuresPerAccount = 3
	failuresPerAddress = 30
)

// A Service manages accounts.
type Service struct {
	db         *store.DB
	auth       *auth.Service
	options    Options
	setupToken string
	hashing    chan struct{}

	registrations                *ratelimit.Limiter
	byPair, byAccount, byAddress *ratelimit.Limiter
}

// New makes a Service.
func New(db *store.DB, tokens *auth.Service, options Options) *Service {
	return &Service{
		db: db, auth: tokens, options: options, setupToken: rand.Text(),
		hashing:       make(chan struct{}, max(1, runtime.NumCPU()/2)),
		registrations: ratelimit.New(options.RegistrationsPerHour, time.Hour),
		byPair:        ratelimit.New(options.LoginsPerMinute, time.Minute),
		byAccount:     ratelimit.New(options.LoginsPerMinute*failuresPerAccount, time.Minute),
		byAddress:     ratelimit.New(options.LoginsPerMinute*failuresPerAddress, time.Minute),
	}
}
