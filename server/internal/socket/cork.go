package socket

import (
	"bufio"
	"net"
	"net/http"
	"sync"
)

const corkSize = 32 << 10

// A corkedConn can gather several frames into one write. A submission's cases come in bursts,
// and a system call for each would be a large part of what it costs a server with workers.
type corkedConn struct {
	net.Conn
	buffers *sync.Pool

	mu   sync.Mutex
	held *bufio.Writer // nil unless it is gathering
}

func (c *corkedConn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held != nil {
		return c.held.Write(p)
	}
	return c.Conn.Write(p)
}

// gather holds back what is written until flush. Only one caller at a time may.
func (c *corkedConn) gather() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held, _ = c.buffers.Get().(*bufio.Writer); c.held == nil {
		c.held = bufio.NewWriterSize(nil, corkSize)
	}
	c.held.Reset(c.Conn)
}

func (c *corkedConn) flush() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	err := c.held.Flush()
	c.held.Reset(nil)
	c.buffers.Put(c.held)
	c.held = nil
	return err
}

// A corker hands the WebSocket library a corkedConn.
type corker struct {
	http.ResponseWriter
	buffers *sync.Pool
}

func (w corker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(w.ResponseWriter).Hijack()
	return &corkedConn{Conn: conn, buffers: w.buffers}, buffered, err
}
