package auth_test

import (
	"slices"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/auth"
)

func FuzzOnlyTheTokenThatWasSignedVerifies(f *testing.F) {
	signer := auth.Signer("secret")
	genuine := signer.Sign("guest", "7", "")
	for _, token := range []string{genuine, genuine + "=", "guest.", signer.Sign("session", "7")} {
		f.Add(token)
	}
	f.Fuzz(func(t *testing.T, token string) {
		claims := signer.Verify("guest", token)
		if (claims != nil) != (token == genuine) || claims != nil && !slices.Equal(claims, []string{"7", ""}) {
			t.Fatalf("its claims are %q", claims)
		}
	})
}
