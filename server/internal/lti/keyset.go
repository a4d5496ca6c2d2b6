package lti

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"golang.org/x/sync/singleflight"

	"github.com/tryout-judge/tryout/server/internal/ratelimit"
)

const (
	// keySetLife is how long a key that the platform has withdrawn may still be trusted.
	keySetLife = 10 * time.Minute
	// Anyone can send a token with an unknown key. Those who use the fetches up also keep the set fresh.
	fetchesPerMinute = 6
)

// keySets holds platforms' public keys, by the address of each set.
type keySets struct {
	client   *http.Client
	fetches  *ratelimit.Limiter
	fetching singleflight.Group
	sets     sync.Map // to a keySet
}

type keySet struct {
	keys      []jose.JSONWebKey
	fetchedAt time.Time
	// err is that of the latest fetch. The keys are then an earlier one's.
	err error
}

func newKeySets(client *http.Client) *keySets {
	return &keySets{client: client, fetches: ratelimit.New(fetchesPerMinute, time.Minute)}
}

// verify returns the payload of a message that one of the set's keys has signed.
func (k *keySets) verify(address string, message *jose.JSONWebSignature) ([]byte, error) {
	if payload, ok := k.cached(address).open(message); ok {
		return payload, nil
	}
	fresh, _, _ := k.fetching.Do(address, func() (any, error) { return k.refresh(address), nil })
	set := fresh.(keySet)
	if payload, ok := set.open(message); ok {
		return payload, nil
	}
	if set.err != nil {
		return nil, refuse("keys_unavailable", "The platform's keys cannot be read from %s: %v. "+
			"Check the key set address in Tryout's admin page, and that Tryout's server can reach it.", address, set.err)
	}
	return nil, refuse("signature", "The launch is not signed by any key at %s (it names the key %.100q). "+
		"Check the key set address in Tryout's admin page.", address, message.Signatures[0].Header.KeyID)
}

func (k *keySets) cached(address string) keySet {
	held, _ := k.sets.Load(address)
	set, _ := held.(keySet)
	return set
}

func (k *keySets) refresh(address string) keySet {
	set := k.cached(address)
	if k.fetches.Take(address) > 0 {
		return set
	}
	var document struct{ Keys []json.RawMessage }
	// Other launches wait for this fetch, so it outlives the request that began it.
	if set.err = (request{url: address}).do(context.Background(), k.client, &document); set.err == nil {
		set = keySet{fetchedAt: time.Now()}
		for _, text := range document.Keys {
			// RFC 7517 has a reader skip the keys that it does not understand.
			if key := (jose.JSONWebKey{}); key.UnmarshalJSON(text) == nil && key.Use != "enc" {
				set.keys = append(set.keys, key.Public())
			}
		}
	}
	k.sets.Store(address, set)
	return set
}

func (s keySet) open(message *jose.JSONWebSignature) (payload []byte, ok bool) {
	if time.Since(s.fetchedAt) > keySetLife {
		return nil, false
	}
	named := message.Signatures[0].Header.KeyID
	for _, key := range s.keys {
		if named != "" && named != key.KeyID {
			continue
		}
		if payload, err := message.Verify(key); err == nil {
			return payload, true
		}
	}
	return nil, false
}
