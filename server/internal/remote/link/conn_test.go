package link_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
)

// Every other test of workers runs at the limit itself.
func TestNATSWithTooSmallAPayloadIsRefused(t *testing.T) {
	nats, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, MaxPayload: 256<<10 - 1})
	if err != nil {
		t.Fatal(err)
	}
	nats.Start()
	defer nats.Shutdown()
	if !nats.ReadyForConnections(time.Minute) {
		t.Fatal("nats-server did not start")
	}
	_, err = link.Dial(config.NATS{URL: nats.ClientURL()}, slog.New(slog.DiscardHandler))
	if err == nil || !strings.Contains(err.Error(), "max_payload to at least 262144") {
		t.Errorf("got %v", err)
	}
}
