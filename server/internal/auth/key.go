package auth

import (
	"crypto/rand"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	maxKeys    = 50
	maxKeyName = 200
)

// CreateKey makes an API key with the caller's rights.
func (s *Service) CreateKey(caller Caller, request api.NewKey) (api.Key, error) {
	key := api.Key{ID: rand.Text(), Name: strings.TrimSpace(request.Name), CreatedAt: time.Now().UTC()}
	if key.Name == "" || len(key.Name) > maxKeyName {
		return key, api.Invalid("invalid_name", "Give the key a name of at most %d bytes that says what uses it.", maxKeyName)
	}
	key.Token = s.signer.Sign(keyToken, key.ID)
	return key, s.db.Write(func(tx *store.Tx) error {
		if _, err := findCredential(tx, caller.Credential); err != nil {
			return err
		}
		keys, err := keysOf(tx, caller.ID)
		if err != nil {
			return err
		}
		if len(keys) >= maxKeys {
			return api.Conflict("too_many_keys", "You have %d keys already. Revoke one first.", maxKeys)
		}
		return tx.Exec(`INSERT INTO credentials (id, user_id, kind, name, created_at) VALUES (?, ?, ?, ?, ?)`,
			key.ID, caller.ID, Key, key.Name, key.CreatedAt.UnixMilli())
	})
}

// Keys lists the caller's API keys, without their tokens.
func (s *Service) Keys(caller Caller) (api.Keys, error) {
	keys, err := keysOf(s.db, caller.ID)
	return api.Keys{Keys: keys}, err
}

// RevokeKey ends one of the caller's API keys.
func (s *Service) RevokeKey(caller Caller, id string) error {
	defer s.Changed(caller.ID)
	return s.db.Write(func(tx *store.Tx) error {
		deleted, err := tx.Count(`DELETE FROM credentials WHERE id = ? AND user_id = ? AND kind = ?`, id, caller.ID, Key)
		if err == nil && deleted == 0 {
			return api.NotFound("key_not_found", "You have no such key.")
		}
		return err
	})
}

func keysOf(r store.Reader, userID string) ([]api.Key, error) {
	return store.All(r, func(k *api.Key) []any { return []any{&k.ID, &k.Name, store.Time(&k.CreatedAt)} },
		`SELECT id, name, created_at FROM credentials WHERE user_id = ? AND kind = ? AND NOT revoked ORDER BY created_at`,
		userID, Key)
}
