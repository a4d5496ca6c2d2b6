package app_test

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

// allowed counts the requests that succeed before the first refusal, which must be for the rate.
func allowed(t *testing.T, request func() servertest.Response) int {
	t.Helper()
	for count := range 100 {
		if response := request(); response.Status == http.StatusTooManyRequests {
			response.Refused(429, "rate_limited")
			return count
		}
	}
	t.Fatal("there is no limit")
	return 0
}

// The rates here are so low that no token comes back while a test runs.
func TestRatesArePerPersonAndGuestsShareTheirAddress(t *testing.T) {
	t.Parallel()
	s := bare(t, "--runs-per-minute=2", "--submits-per-minute=1", "--trusted-proxies=127.0.0.1")
	root := s.Root()
	root.Publish("sum", 1)
	from := func(address string) client { return s.With("X-Forwarded-For", address) }
	runs := func(who func() client) int {
		return allowed(t, func() servertest.Response { return who().Do("POST runs", python("pass", "")) })
	}
	submissions := func(who func() client) int {
		return allowed(t, func() servertest.Response { return who().Do("POST submissions?wait=true", python(sum, "sum")) })
	}

	equal(t, "runs by ever new guests", runs(from("192.0.2.1").Guest), 2)
	equal(t, "submissions by ever new guests", submissions(from("192.0.2.1").Guest), 1)
	equal(t, "runs from there with no token", runs(func() client { return from("192.0.2.1") }), 0)
	equal(t, "runs with a made-up address before the real one", runs(from("198.51.100.7, 192.0.2.1").Guest), 0)
	equal(t, "runs from an IPv6 network", runs(from("2001:db8::1").Guest), 2)
	equal(t, "runs from elsewhere in it", runs(from("2001:db8::2").Guest), 0)
	for _, name := range []string{"ada", "alan"} {
		student := root.Enrol(name, api.RoleUser).With("X-Forwarded-For", "192.0.2.1")
		student.Do("POST runs", object{"language": "cobol", "code": "x"}).Refused(400, "unknown_language")
		equal(t, "runs by a student there", runs(func() client { return student }), 2)
		equal(t, "submissions by a student there", submissions(func() client { return student }), 1)
		ws := student.Dial()
		ws.Send(run("pass"))
		equal(t, "a run over the socket", ws.Next(api.ServerError).Error.Code, "rate_limited")
	}
}

func TestForwardedAddressIsIgnoredByDefault(t *testing.T) {
	t.Parallel()
	s, address := bare(t, "--runs-per-minute=2"), 0
	equal(t, "runs", allowed(t, func() servertest.Response {
		address++
		return s.With("X-Forwarded-For", fmt.Sprint("192.0.2.", address)).Do("POST runs", python("pass", ""))
	}), 2)
}

func TestLoginsAreThrottled(t *testing.T) {
	t.Parallel()
	s := start(t, "--logins-per-minute=2", "--trusted-proxies=127.0.0.1")
	user := s.Root().Enrol("user", api.RoleUser)
	for range 5 {
		s.SignIn("user", user.Password)
	}
	guesser := s.With("X-Forwarded-For", "192.0.2.1")
	equal(t, "guesses", allowed(t, func() servertest.Response {
		return guesser.Do("POST sessions", api.Login{Username: "user", Password: "a guess"})
	}), 2)
	guesser.Do("POST sessions", api.Login{Username: "USER", Password: user.Password}).Refused(429, "rate_limited")
	s.SignIn("user", user.Password)
}

func TestClassOf300BehindOneAddressWorksWithTheDefaults(t *testing.T) {
	t.Parallel()
	s := bare(t)
	teacher := s.Root().Enrol("teacher", api.RoleTeacher)
	teacher.Publish("sum", 1)
	list := "username\n"
	for i := range 300 {
		list += fmt.Sprintf("student%d\n", i)
	}
	var class sync.WaitGroup
	for _, account := range call[api.Roster](teacher, "POST rosters", list).Accounts {
		class.Go(func() {
			work := s.SignIn(account.User.Username, account.Password).Submit("sum", sum)
			equal(t, "verdict", work.Result.Status, verdict.Accepted)
		})
	}
	class.Wait()
	equal(t, "students with a result", len(call[api.Results](teacher, "GET results", nil).Rows), 300)
}
