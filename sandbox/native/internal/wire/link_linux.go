package wire

import (
	"bufio"
	"encoding/gob"
	"io"
)

const bufferBytes = 64 << 10

// A Link carries messages, and file contents between them, over a stream.
type Link struct {
	in      *bufio.Reader
	out     *bufio.Writer
	decoder *gob.Decoder
	encoder *gob.Encoder
}

// NewLink takes over both directions of stream.
func NewLink(stream io.ReadWriter) *Link {
	in, out := bufio.NewReaderSize(stream, bufferBytes), bufio.NewWriterSize(stream, bufferBytes)
	return &Link{in: in, out: out, decoder: gob.NewDecoder(in), encoder: gob.NewEncoder(out)}
}

// Send writes a message and then the contents that it announces, in one system call if they are small.
func (l *Link) Send(message any, contents ...io.WriterTo) error {
	if err := l.encoder.Encode(message); err != nil {
		return err
	}
	for _, content := range contents {
		if _, err := content.WriteTo(l.out); err != nil {
			return err
		}
	}
	return l.out.Flush()
}

// Receive reads the next message into a zero value.
func (l *Link) Receive(message any) error {
	return l.decoder.Decode(message)
}

// ReceiveContent copies the next file's content to w.
func (l *Link) ReceiveContent(w io.Writer, file File) error {
	_, err := io.CopyN(w, l.in, file.Size)
	return err
}
