package socket

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tryout-judge/tryout/server/internal/api"
)

const closeTimeout = time.Second

// A connection has one goroutine that reads, one that holds all its state, and one for each run that it follows.
type connection struct {
	*Hub
	ws      *websocket.Conn
	peer    Peer
	writing sync.Mutex
	ctx     context.Context
	changed chan struct{} // the caller's rights may have

	streams []*stream // oldest first
	ended   chan *stream
	latest  *stream
}

// An incoming is a message, or why there was none.
type incoming struct {
	message api.ClientMessage
	err     error
}

func newConnection(h *Hub, ws *websocket.Conn, peer Peer) *connection {
	return &connection{Hub: h, ws: ws, peer: peer, changed: make(chan struct{}, 1), ended: make(chan *stream)}
}

func (c *connection) serve() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer c.ws.Close()
	defer c.options.Auth.Forget(c.changed)
	c.ctx = ctx
	c.options.Auth.Notify(c.changed, c.peer.Caller.ID)
	messages := make(chan incoming)
	go c.read(messages, c.peer.Caller.Address)

	code, grace := c.loop(messages)
	for _, s := range c.streams {
		s.detach(grace)
	}
	cancel()
	deadline := time.Now().Add(closeTimeout)
	if c.ws.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), deadline) == nil {
		// Closing with input unread would reset the connection, and the client might lose our last words.
		defer time.AfterFunc(closeTimeout, func() { _ = c.ws.Close() }).Stop()
		for open := true; open; {
			_, open = <-messages
		}
	}
}

// loop returns the code to close with, and how long the connection's runs may outlive it.
func (c *connection) loop(messages <-chan incoming) (code int, grace time.Duration) {
	ping := time.NewTicker(pingInterval)
	defer ping.Stop()
	stopping, timeUp := c.open.Done(), (<-chan time.Time)(nil)
	for stopping != nil || len(c.streams) > 0 {
		var lost error
		select {
		case in := <-messages:
			_, bad := errors.AsType[*api.Error](in.err)
			switch {
			case websocket.IsCloseError(in.err, websocket.CloseNormalClosure, websocket.CloseGoingAway, websocket.CloseNoStatusReceived):
				return websocket.CloseNormalClosure, 0
			case bad:
				c.refuse(in.message, in.err)
			case in.err != nil:
				return websocket.CloseGoingAway, c.options.Grace
			default:
				lost = c.handle(in.message)
			}
		case s := <-c.ended:
			c.forget(s)
		case <-c.changed:
			lost = c.recheck()
		case <-ping.C:
			// A password reset from the command line signals nothing.
			lost = c.recheck()
			c.signal(websocket.PingMessage, "")
		case <-stopping:
			stopping, timeUp = nil, time.After(closeTimeout)
		case <-timeUp:
			return websocket.CloseServiceRestart, 0
		}
		if lost != nil {
			c.refuse(api.ClientMessage{}, lost)
			return api.CloseRevoked, 0
		}
	}
	return websocket.CloseServiceRestart, 0
}

// recheck returns an error if the caller has lost rights that its streams may rest on.
func (c *connection) recheck() error {
	now, err := c.options.Auth.Recheck(c.peer.Caller)
	if err != nil {
		return err
	}
	if !now.Is(c.peer.Caller.Role) {
		return api.Unauthorized("role_changed", "Your role has changed. Connect again.")
	}
	c.peer.Caller = now
	return nil
}

func (c *connection) read(messages chan<- incoming, address string) {
	defer close(messages)
	c.handleSignals()
	for {
		var in incoming
		c.awaitRead()
		_, frame, broken := c.ws.NextReader()
		if in.err = broken; broken == nil {
			in.message, in.err = c.decode(&patientReader{message: frame, moved: c.awaitRead}, address)
		}
		select {
		case messages <- in:
		case <-c.ctx.Done():
		}
		if broken != nil {
			return
		}
	}
}

func (c *connection) decode(frame io.Reader, address string) (message api.ClientMessage, err error) {
	limited := &io.LimitedReader{R: frame, N: c.options.MaxMessage}
	err = c.options.Intake.Decode(address, limited, &message)
	if limited.N == 0 {
		err = api.TooLarge("body_too_large", "A message may have %d MiB.", c.options.MaxMessage>>20)
	}
	return message, err
}

func (c *connection) send(messages ...api.ServerMessage) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	conn := c.ws.NetConn().(*corkedConn)
	conn.gather()
	var err error
	for i := 0; i < len(messages) && err == nil; i++ {
		var text []byte
		if text, err = json.Marshal(messages[i]); err == nil {
			err = c.write(text)
		}
	}
	err = errors.Join(err, conn.flush())
	if err != nil && !errors.Is(err, websocket.ErrCloseSent) {
		_ = c.ws.Close() // which the reader then reports
	}
	return err
}

// refuse repeats only the start of a name that is too long, or a slow reader could have the server hold megabytes for it.
func (c *connection) refuse(cause api.ClientMessage, err error) {
	start := func(name string) string { return fmt.Sprintf("%.*s", 2*maxRef, name) }
	_ = c.send(api.ServerMessage{Type: api.ServerError, ID: start(cause.ID), Ref: start(cause.Ref), Error: c.options.Explain(err)})
}
