package socket

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
)

// A link is a connection in memory, so that a test's clock can be a fake one.
type link struct {
	server *connection
	client *websocket.Conn
	ended  chan struct{}
}

type hijackable struct {
	http.ResponseWriter
	conn net.Conn
}

func (w hijackable) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return w.conn, bufio.NewReadWriter(bufio.NewReader(w.conn), bufio.NewWriter(w.conn)), nil
}

func connect(t *testing.T) link {
	h := NewHub(Options{
		Auth: auth.New(nil, nil), Intake: ratelimit.NewIntake(1 << 30), MaxMessage: 1 << 30,
		Explain: func(err error) *api.Error { refusal, _ := errors.AsType[*api.Error](err); return refusal },
	})
	near, far := net.Pipe()
	accepted, ended := make(chan *connection), make(chan struct{})
	go func() {
		request, err := http.ReadRequest(bufio.NewReader(far))
		check(t, err)
		ws, err := h.upgrader.Upgrade(corker{hijackable{httptest.NewRecorder(), far}, &h.corks}, request, nil)
		check(t, err)
		c := newConnection(h, ws, Peer{})
		accepted <- c
		c.serve()
		close(ended)
	}()
	dialer := websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return near, nil }}
	client, response, err := dialer.Dial("ws://test/", nil)
	check(t, err)
	check(t, response.Body.Close())
	t.Cleanup(func() { _ = client.Close(); <-ended })
	return link{<-accepted, client, ended}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// listen reads all that comes, and so answers pings.
func (l link) listen() {
	for err := error(nil); err == nil; {
		_, _, err = l.client.ReadMessage()
	}
}

// download has the server send a message of 50 pieces, and reads so many bytes of it every 7 seconds.
func (l link) download(rate int64) {
	go l.server.send(api.ServerMessage{Data: strings.Repeat("x", 50*pieceSize)}) //nolint:errcheck // a failure ends the connection
	_, message, err := l.client.NextReader()
	for err == nil {
		time.Sleep(7 * time.Second)
		_, err = io.CopyN(io.Discard, message, rate)
	}
	l.listen()
}

// upload sends a message of 50 pieces, so many bytes every 7 seconds. Meanwhile it can answer no ping.
func (l link) upload(rate int) {
	const header = "\x81\xff\x00\x00\x00\x00\x00\x19\x00\x00" + "\x00\x00\x00\x00" // one masked frame, and a mask that changes nothing
	message := append(bytes.Repeat([]byte(" "), 50*pieceSize-2), "{}"...)
	sent := make(chan struct{})
	l.client.SetPingHandler(func(string) error {
		select {
		case <-sent:
			return l.client.WriteMessage(websocket.PongMessage, nil)
		default:
			return nil
		}
	})
	go l.listen()
	for piece := range slices.Chunk(append([]byte(header), message...), rate) {
		if _, err := l.client.NetConn().Write(piece); err != nil {
			return
		}
		time.Sleep(7 * time.Second)
	}
	close(sent)
}

func TestOnlyStalledClientsAreDropped(t *testing.T) {
	const never = time.Hour
	for name, client := range map[string]struct {
		behave  func(link)
		dropped time.Duration
	}{
		"is idle, and answers pings": {link.listen, never},
		"answers no ping": {func(l link) {
			l.client.SetPingHandler(func(string) error { return nil })
			l.listen()
		}, readTimeout},
		"reads nothing":   {func(l link) { _ = l.server.send(api.ServerMessage{}) }, writeTimeout},
		"reads a trickle": {func(l link) { l.download(1) }, writeTimeout},
		"reads slowly":    {func(l link) { l.download(pieceSize) }, never},
		"sends a trickle": {func(l link) { l.upload(100) }, readTimeout},
		"sends slowly":    {func(l link) { l.upload(pieceSize) }, never},
		"pings, then waits": {func(l link) {
			_ = l.client.WriteMessage(websocket.PingMessage, nil)
			time.Sleep(writeTimeout / 2)
			l.listen()
		}, never},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				l, began := connect(t), time.Now()
				go client.behave(l)
				select {
				case <-l.ended:
				case <-time.After(never):
				}
				if lasted := time.Since(began); lasted < client.dropped || lasted > client.dropped+2*closeTimeout {
					t.Errorf("the connection lasted %v, want %v", lasted, client.dropped)
				}
				_ = l.client.Close()
				time.Sleep(24 * time.Hour) // for the client to give up
			})
		})
	}
}
