package servertest

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// A Socket is an open WebSocket.
type Socket struct {
	*websocket.Conn
	// Received is the text of every message so far.
	Received strings.Builder
	t        testing.TB
}

// Dial opens a WebSocket, which is closed at the end of the test.
func (c Client) Dial() *Socket {
	c.T.Helper()
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(c.URL, "http")+"/api/v1/ws", c.headers())
	Check(c.T, err)
	Check(c.T, response.Body.Close())
	c.T.Cleanup(func() { _ = conn.Close() })
	return &Socket{Conn: conn, t: c.T}
}

// Send sends one message.
func (s *Socket) Send(message Object) {
	s.t.Helper()
	Check(s.t, s.WriteJSON(message))
}

// Receive returns the next message, or why the connection ended.
func (s *Socket) Receive() (message api.ServerMessage, err error) {
	if err := s.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return message, err
	}
	_, text, err := s.ReadMessage()
	if err != nil {
		return message, err
	}
	s.Received.Write(text)
	return message, json.Unmarshal(text, &message)
}

// Until returns the messages up to and including the next of this type. An error that is not awaited ends the test.
func (s *Socket) Until(awaited api.ServerType) (messages []api.ServerMessage) {
	s.t.Helper()
	for {
		message, err := s.Receive()
		Check(s.t, err)
		if messages = append(messages, message); message.Type == awaited {
			return messages
		}
		if message.Type == api.ServerError {
			s.t.Fatalf("waiting for %s, got the error %+v", awaited, *message.Error)
		}
	}
}

// Next returns the next message of this type.
func (s *Socket) Next(awaited api.ServerType) api.ServerMessage {
	s.t.Helper()
	messages := s.Until(awaited)
	return messages[len(messages)-1]
}

// Reach waits for a status message with this phase.
func (s *Socket) Reach(phase api.Phase) {
	s.t.Helper()
	for reached := false; !reached; {
		reached = s.Next(api.ServerStatus).Status == phase
	}
}

// Output joins what these messages carry of a program's output.
func Output(messages []api.ServerMessage) string {
	var text strings.Builder
	for _, message := range messages {
		text.WriteString(message.Data)
	}
	return text.String()
}
