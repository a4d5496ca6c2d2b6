package ratelimit_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
)

func TestUnfinishedRequestsUseUpOnlyTheirAddressesShare(t *testing.T) {
	const share = 1 << 20
	intake := ratelimit.NewIntake(share)
	opening := `"` + strings.Repeat("x", share)
	expect := func(address, body string, refused bool) {
		t.Helper()
		err := intake.Decode(address, strings.NewReader(body), new(string))
		refusal, _ := errors.AsType[*api.Error](err)
		if got := refusal != nil && refusal.Code == "rate_limited"; got != refused || !refused && err != nil {
			t.Errorf("%d bytes from %s: %v, want refused = %t", len(body), address, err, refused)
		}
	}
	stall := func(address string) (leave func()) {
		r, w := io.Pipe()
		ended := make(chan error)
		go func() { ended <- intake.Decode(address, r, new(string)) }()
		// The second write returns once the first has been counted.
		for _, text := range []string{opening, "x"} {
			if _, err := io.WriteString(w, text); err != nil {
				t.Fatal(err)
			}
		}
		return func() { _ = w.Close(); <-ended }
	}

	leave := stall("a")
	expect("a", opening+`"`, true)
	expect("a", `"small"`, false)
	expect("b", opening+`"`, false)
	for _, address := range []string{"b", "c", "d"} {
		defer stall(address)()
	}
	expect("e", opening+`"`, true)
	expect("e", `"small"`, false)
	leave()
	expect("a", opening+`"`, false)
}
