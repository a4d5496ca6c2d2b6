// Package servertest gives tests a real server on the real engines, and clients that hold
// each of its answers against its OpenAPI document. Their TestMain is languagetest.Main.
package servertest

import (
	"bytes"
	"context"
	"errors"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/server/internal/app"
	"github.com/tryout-judge/tryout/server/internal/config"
)

// A Server runs in the test's own process. Its Client is a visitor with no token.
type Server struct {
	Client
	Settings config.Server
	// Stop drains the server. It is called at the end of the test in any case.
	Stop func()
	// SetupToken is the secret of the set-up link.
	SetupToken string

	log lockedBuffer
}

// Start takes the flags of `tryout serve` that config.Server declares.
func Start(t testing.TB, flags ...string) *Server {
	t.Helper()
	s := &Server{}
	defaults := []string{"--data", t.TempDir(), "--log-level=debug", "--drain-time=10ms"}
	_, err := kong.Must(&s.Settings).Parse(append(defaults, flags...))
	Check(t, err)
	server, err := app.Open(s.Settings, judge.New(languagetest.Builder(t), judgetest.Settings()), s.Settings.Logger(&s.log))
	Check(t, err)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	Check(t, err)

	ctx, cancel := context.WithCancel(context.Background())
	ready, stopped := make(chan struct{}), make(chan error, 1)
	go func() { stopped <- server.Serve(ctx, listener, func() { close(ready) }) }()
	s.Stop = sync.OnceFunc(func() {
		cancel()
		if err := errors.Join(<-stopped, server.Close()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(s.Stop)
	select {
	case <-ready:
	case err := <-stopped:
		stopped <- nil
		t.Fatal(err)
	}
	s.Client, s.SetupToken = Client{T: t, URL: "http://" + listener.Addr().String()}, server.Accounts.SetupToken()
	return s
}

// Log is all that the server has logged.
func (s *Server) Log() string {
	s.log.mu.Lock()
	defer s.log.mu.Unlock()
	return s.log.text.String()
}

// Root follows the set-up link, and returns the superuser.
func (s *Server) Root() Client { return s.SetUp(s.SetupToken) }

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually waits for something that the server does in its own time.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}
