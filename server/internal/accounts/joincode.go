package accounts

import (
	"cmp"
	"crypto/rand"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	codeLength             = 10
	defaultSeats, maxSeats = 500, 10_000
	defaultDays, maxDays   = 14, 366
)

// CreateJoinCode makes a code with which the caller's students can register.
func (s *Service) CreateJoinCode(caller auth.Caller, request api.NewJoinCode) (api.JoinCode, error) {
	seats, days := cmp.Or(request.Seats, defaultSeats), cmp.Or(request.Days, defaultDays)
	if seats < 1 || seats > maxSeats || days < 1 || days > maxDays {
		return api.JoinCode{}, api.Invalid("invalid_request",
			"A join code has 1 to %d seats and lasts 1 to %d days.", maxSeats, maxDays)
	}
	label, err := cleanName(request.Label)
	if err != nil {
		return api.JoinCode{}, err
	}
	code := api.JoinCode{
		Code: rand.Text()[:codeLength], Label: label, Seats: seats, ExpiresAt: time.Now().AddDate(0, 0, days).UTC(),
	}
	return code, s.db.Exec(`INSERT INTO join_codes (code, owner_id, label, seats, expires_at) VALUES (?, ?, ?, ?, ?)`,
		code.Code, caller.ID, code.Label, code.Seats, code.ExpiresAt.UnixMilli())
}

// JoinCodes lists the caller's codes.
func (s *Service) JoinCodes(caller auth.Caller) (api.JoinCodes, error) {
	codes, err := store.All(s.db, func(c *api.JoinCode) []any {
		return []any{&c.Code, &c.Label, &c.Seats, &c.Used, store.Time(&c.ExpiresAt)}
	}, `SELECT code, label, seats, used, expires_at FROM join_codes WHERE owner_id = ? ORDER BY expires_at DESC`, caller.ID)
	return api.JoinCodes{JoinCodes: codes}, err
}

// DeleteJoinCode withdraws one of the caller's codes. The accounts made with it stay.
func (s *Service) DeleteJoinCode(caller auth.Caller, code string) error {
	return s.db.Write(func(tx *store.Tx) error {
		deleted, err := tx.Count(`DELETE FROM join_codes WHERE code = ? AND owner_id = ?`, asTyped(code), caller.ID)
		if err == nil && deleted == 0 {
			return api.NotFound("join_code_not_found", "You have no such join code.")
		}
		return err
	})
}

// asTyped reads a code that was copied from a slide. Codes hold no 0, 1 or 8.
func asTyped(code string) string {
	return strings.NewReplacer(" ", "", "-", "", "0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(code))
}

// codeOwner returns the teacher behind a code that has a free seat.
func codeOwner(r store.Reader, code string) (string, error) {
	owner, err := store.Value[string](r, `SELECT u.id FROM join_codes c JOIN users u ON u.id = c.owner_id
		WHERE c.code = ? AND c.used < c.seats AND c.expires_at > ? AND NOT u.banned AND u.role != 'user'`,
		asTyped(code), time.Now().UnixMilli())
	return owner, store.OrMissing(err,
		api.Forbidden("invalid_join_code", "This join code is wrong, full or out of date. Ask your teacher."))
}

func takeSeat(tx *store.Tx, code string) (owner string, err error) {
	if owner, err = codeOwner(tx, code); err != nil {
		return "", err
	}
	return owner, tx.Exec(`UPDATE join_codes SET used = used + 1 WHERE code = ?`, asTyped(code))
}
