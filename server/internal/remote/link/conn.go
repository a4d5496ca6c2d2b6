package link

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"

	"github.com/tryout-judge/tryout/server/internal/config"
)

const (
	firstRetry, lastRetry = 20 * time.Millisecond, time.Second
	reconnectWait         = 250 * time.Millisecond
	// Two pings that go unanswered end a connection that died without a word.
	pingInterval      = 5 * time.Second
	complaintInterval = 30 * time.Second
	// slowestTransfer is in bytes a second.
	slowestTransfer = 1 << 20
)

// A Conn is a connection to NATS that comes back whenever it is lost.
type Conn struct {
	*nats.Conn
	JetStream jetstream.JetStream
	log       *slog.Logger
	complain  rate.Sometimes

	mu      sync.Mutex
	spell   context.Context // ends when the connection is lost
	lose    context.CancelFunc
	resumed chan struct{} // closed when it is back
}

// Dial fails if NATS cannot be reached now.
func Dial(settings config.NATS, log *slog.Logger, options ...nats.Option) (*Conn, error) {
	c := &Conn{log: log, complain: rate.Sometimes{Interval: complaintInterval}, resumed: make(chan struct{})}
	c.resume()
	options = append(options,
		nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.PingInterval(pingInterval), nats.NoCallbacksAfterClientClose(),
		nats.ReconnectWait(reconnectWait), nats.ReconnectJitter(reconnectWait, reconnectWait),
		nats.ReconnectBufSize(-1), // whoever sends tries again
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			log.Warn("lost the connection to NATS; jobs wait for it", "error", err)
			c.interrupt()
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			log.Info("connected to NATS again")
			c.resume()
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Error("NATS reports an error", "error", err) }),
	)
	if settings.CA != "" {
		options = append(options, nats.RootCAs(settings.CA))
	}
	if settings.PasswordFile != "" {
		password, err := os.ReadFile(settings.PasswordFile)
		if err != nil {
			return nil, fmt.Errorf("--nats-password-file: %w", err)
		}
		options = append(options, nats.UserInfo(settings.User, strings.TrimSpace(strings.TrimPrefix(string(password), "\uFEFF"))))
	}
	var err error
	if c.Conn, err = nats.Connect(settings.URL, options...); errors.Is(err, nats.ErrAuthorization) {
		return nil, fmt.Errorf("connecting to NATS: %w: check --nats-user and --nats-password-file", err)
	} else if err != nil {
		return nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	if most := c.MaxPayload(); most < LeastPayload {
		c.Close()
		return nil, fmt.Errorf("NATS allows messages of %d bytes: set its max_payload to at least %d", most, LeastPayload)
	}
	c.JetStream, err = jetstream.New(c.Conn)
	return c, err
}

func (c *Conn) resume() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.spell == nil || c.spell.Err() != nil {
		c.spell, c.lose = context.WithCancel(context.Background())
		close(c.resumed)
	}
}

func (c *Conn) interrupt() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.spell.Err() == nil {
		c.lose()
		c.resumed = make(chan struct{})
	}
}

// Spell returns a context that ends when the connection is lost. While it is, that has ended already.
func (c *Conn) Spell() context.Context {
	spell, _ := c.state()
	return spell
}

func (c *Conn) state() (spell context.Context, resumed <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.spell, c.resumed
}

// Try waits for the connection and calls work, with a context that ends after timeout.
// If the connection is lost before work succeeds, it starts over.
func (c *Conn) Try(ctx context.Context, timeout time.Duration, work func(context.Context) error) error {
	for ctx.Err() == nil {
		spell, resumed := c.state()
		if spell.Err() != nil {
			select {
			case <-resumed:
			case <-ctx.Done():
			}
			continue
		}
		once, cancel := context.WithTimeout(ctx, timeout)
		stop := context.AfterFunc(spell, cancel)
		err := work(once)
		stop()
		cancel()
		if err == nil || ctx.Err() == nil && spell.Err() == nil {
			return err
		}
	}
	return context.Cause(ctx)
}

// Persist is Try until work succeeds. It fails only when ctx ends. Lasting failure is logged as one of doing what.
func (c *Conn) Persist(ctx context.Context, what string, timeout time.Duration, work func(context.Context) error) error {
	for pause := firstRetry; ; pause = min(2*pause, lastRetry) {
		err := c.Try(ctx, timeout, work)
		if err == nil {
			return nil
		}
		if pause == lastRetry && ctx.Err() == nil {
			c.complain.Do(func() { c.log.Warn("still trying to "+what, "error", err) })
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// TransferTime is the timeout for moving that many bytes to or from the object store.
func TransferTime(timeout time.Duration, size int64) time.Duration {
	return 3*timeout + time.Duration(size/slowestTransfer)*time.Second
}
