package accounts

import (
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// BanStudent is a ban that no person decided on. It spares staff, who look like students in an embed,
// and guests, who have no account. If it bans, call auth's Changed once the transaction has committed.
func BanStudent(tx *store.Tx, userID string) (banned bool, err error) {
	count, err := tx.Count(`UPDATE users SET banned = 1 WHERE id = ? AND role = 'user' AND NOT banned`, userID)
	if err != nil || count == 0 {
		return false, err
	}
	return true, auth.Revoke(tx, userID, "")
}
