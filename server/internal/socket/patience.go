package socket

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/gorilla/websocket"
)

// A message may take as long as it needs, in either direction, so long as it moves. A client is dropped when it takes
// no piece for writeTimeout, or for readTimeout sends neither a piece nor the answer to a ping.
const (
	pieceSize    = 32 << 10
	writeTimeout = 15 * time.Second
	pingInterval = 20 * time.Second
	readTimeout  = 3 * pingInterval
)

// awaitRead ignores a failure to set the deadline: a closed connection fails the read too.
func (c *connection) awaitRead() { _ = c.ws.SetReadDeadline(time.Now().Add(readTimeout)) }

// signal sends a ping or a pong. If it cannot, the reader or the writer will soon say why.
func (c *connection) signal(kind int, data string) {
	_ = c.ws.WriteControl(kind, []byte(data), time.Now().Add(writeTimeout))
}

func (c *connection) handleSignals() {
	c.ws.SetPongHandler(func(string) error { c.awaitRead(); return nil })
	// The library's own answer waits one second, and then gives up the whole connection.
	c.ws.SetPingHandler(func(data string) error { c.signal(websocket.PongMessage, data); return nil })
}

// write sends a long message as several frames, between which pings can pass.
func (c *connection) write(text []byte) error {
	w, err := c.ws.NextWriter(websocket.TextMessage)
	if err != nil {
		return err
	}
	for piece := range slices.Chunk(text, pieceSize) {
		_ = c.ws.SetWriteDeadline(time.Now().Add(writeTimeout)) // it only notes the time
		if _, err = w.Write(piece); err != nil {
			break
		}
	}
	return errors.Join(err, w.Close())
}

// A patientReader reads one message, and calls moved for each piece of it.
type patientReader struct {
	message io.Reader
	moved   func()
	read    int
}

func (r *patientReader) Read(p []byte) (int, error) {
	n, err := r.message.Read(p)
	if r.read += n; r.read >= pieceSize {
		r.read = 0
		r.moved()
	}
	return n, err
}
