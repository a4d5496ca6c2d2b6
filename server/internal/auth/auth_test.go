package auth_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if refusal, _ := errors.AsType[*api.Error](err); code == "" && err != nil || code != "" && (refusal == nil || refusal.Code != code) {
		t.Fatalf("got %v, want %q", err, code)
	}
}

// withSession runs a test on a clock that only sleeping moves.
func withSession(t *testing.T, test func(*testing.T, *auth.Service, api.Session)) {
	synctest.Test(t, func(t *testing.T) {
		db, err := store.Open(filepath.Join(t.TempDir(), "db"))
		wantCode(t, err, "")
		defer db.Close()
		service := auth.New(db, auth.Signer("secret"))
		var session api.Session
		wantCode(t, db.Exec(`INSERT INTO users (id, username, role, created_at) VALUES ('U', 'user', 'user', 0)`), "")
		wantCode(t, db.Write(func(tx *store.Tx) (err error) {
			session, err = service.StartSession(tx, "U", auth.Site, "")
			return err
		}), "")
		test(t, service, session)
	})
}

func TestTokensExpire(t *testing.T) {
	withSession(t, func(t *testing.T, s *auth.Service, session api.Session) {
		time.Sleep(15*time.Minute - time.Second)
		_, err := s.Identify(session.AccessToken, "")
		wantCode(t, err, "")
		time.Sleep(time.Second)
		_, err = s.Identify(session.AccessToken, "")
		wantCode(t, err, "token_expired")
		for range 3 {
			time.Sleep(6 * 24 * time.Hour)
			session, err = s.Refresh(session.RefreshToken, false)
			wantCode(t, err, "")
		}
		time.Sleep(8 * 24 * time.Hour)
		_, err = s.Refresh(session.RefreshToken, false)
		wantCode(t, err, "token_revoked")
	})
}

func TestReusedRefreshTokenEndsTheSession(t *testing.T) {
	withSession(t, func(t *testing.T, s *auth.Service, first api.Session) {
		second, err := s.Refresh(first.RefreshToken, false)
		wantCode(t, err, "")
		otherTab, err := s.Refresh(first.RefreshToken, false)
		wantCode(t, err, "")
		if second.RefreshToken == first.RefreshToken || otherTab.RefreshToken != second.RefreshToken {
			t.Error("two tabs must both get the one next token")
		}
		time.Sleep(time.Minute)
		_, err = s.Refresh(first.RefreshToken, false)
		wantCode(t, err, "token_revoked")
		_, err = s.Identify(second.AccessToken, "")
		wantCode(t, err, "token_revoked")
	})
}

func TestTokenServesOnlyItsPurpose(t *testing.T) {
	withSession(t, func(t *testing.T, s *auth.Service, session api.Session) {
		_, err := s.Refresh(session.AccessToken, false)
		wantCode(t, err, "invalid_token")
		wrong := []string{session.RefreshToken, strings.Replace(session.AccessToken, "access", "key", 1), "tryout_key.", "tryout_guest.."}
		for i := range session.AccessToken {
			wrong = append(wrong, session.AccessToken[:i]+"~"+session.AccessToken[i+1:], session.AccessToken[:i]+".")
		}
		for _, token := range wrong {
			_, err := s.Identify(token, "")
			wantCode(t, err, "invalid_token")
		}
	})
}
