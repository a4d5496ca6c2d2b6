package wire

import (
	"bufio"
	"encoding/gob"
	"io"
	"sync"
)

// A Sender writes messages for any number of goroutines.
type Sender[Message Order | Report] struct {
	mu      sync.Mutex
	encoder *gob.Encoder
}

// NewSender writes to w.
func NewSender[Message Order | Report](w io.Writer) *Sender[Message] {
	return &Sender[Message]{encoder: gob.NewEncoder(w)}
}

// Send has no result: a pipe breaks only when the other process is gone, and Receive notices that.
func (s *Sender[Message]) Send(message *Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.encoder.Encode(message)
}

// Receive hands each message to handle until either fails. The end of r is io.EOF.
func Receive[Message Order | Report](r io.Reader, handle func(*Message) error) error {
	decoder := gob.NewDecoder(bufio.NewReaderSize(r, 64<<10))
	for {
		message := new(Message)
		if err := decoder.Decode(message); err != nil {
			return err
		}
		if err := handle(message); err != nil {
			return err
		}
	}
}
