package web

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gin-gonic/gin"
)

// A pipeListener accepts one connection in memory, so that a test's clock can be a fake one.
type pipeListener struct {
	conns chan net.Conn
	close func()
}

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error   { l.close(); return nil }
func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func TestOnlyStalledClientsAreDropped(t *testing.T) {
	const pieces, pause = 5, stallTimeout * 2 / 3
	gin.SetMode(gin.ReleaseMode)
	for name, client := range map[string]struct {
		sends, reads int64 // bytes after each pause
		want         error
	}{
		"slow both ways":   {stallBytes, 2 * stallBytes, nil},
		"sends nothing":    {0, 2 * stallBytes, os.ErrDeadlineExceeded},
		"sends a trickle":  {1, 2 * stallBytes, os.ErrDeadlineExceeded},
		"reads nothing":    {stallBytes, 0, os.ErrDeadlineExceeded},
		"reads by trickle": {stallBytes, 1, os.ErrDeadlineExceeded},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				outcome := make(chan error, 1)
				engine := gin.New()
				engine.POST("/", dropStalled, func(c *gin.Context) { outcome <- echoLate(c) })
				near, far := net.Pipe()
				conns := make(chan net.Conn, 1)
				conns <- far
				server := &http.Server{Handler: engine, ReadHeaderTimeout: time.Minute}
				go func() { _ = server.Serve(pipeListener{conns, sync.OnceFunc(func() { close(conns) })}) }()
				defer time.Sleep(time.Second) // net/http lingers on a connection that it drops
				defer server.Close()

				// A client that has been dropped fails here, and the handler's outcome says why.
				_ = near.SetDeadline(time.Now().Add(time.Hour))
				_, _ = fmt.Fprintf(near, "POST / HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n", pieces*stallBytes)
				for range pieces {
					time.Sleep(pause)
					_, _ = near.Write(make([]byte, client.sends))
				}
				time.Sleep(2 * stallTimeout)
				for range pieces {
					time.Sleep(pause)
					_, _ = io.CopyN(io.Discard, near, client.reads)
				}
				_ = near.Close()
				if err := <-outcome; !errors.Is(err, client.want) {
					t.Errorf("the handler met %v, want %v", err, client.want)
				}
			})
		})
	}
}

// echoLate answers after longer than a client may stall, as ?wait=true does.
func echoLate(c *gin.Context) error {
	body, err := io.ReadAll(c.Request.Body)
	if err != nil {
		return err
	}
	select {
	case <-c.Request.Context().Done():
		return c.Request.Context().Err()
	case <-time.After(2 * stallTimeout):
	}
	_, err = c.Writer.Write(body)
	return err
}
