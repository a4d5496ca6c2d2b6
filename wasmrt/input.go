package wasmrt

import (
	"io"

	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

const (
	smallestRead = 4 << 10
	// maxReplay is how much live input is kept for another attempt. Nobody types more.
	maxReplay = 1 << 20
)

// liveInput reads a stream only when the program asks, and remembers it for replay.
type liveInput struct {
	source  io.Reader
	arrival chan wire.Answer // of the Read in progress
	reading bool
	size    int // of the next Read; it grows while the stream fills it

	history   []byte
	replayed  int
	forgotten bool
	ended     bool
}

// poll returns input that is at hand. If there is none, a Read is in progress and will end in arrival.
func (in *liveInput) poll() (wire.Answer, bool) {
	if rest := in.history[in.replayed:]; len(rest) > 0 || in.ended || in.source == nil {
		in.replayed = len(in.history)
		return wire.Answer{Data: rest, End: in.ended || in.source == nil}, true
	}
	if !in.reading {
		in.reading, in.arrival = true, make(chan wire.Answer, 1)
		go read(in.source, max(in.size, smallestRead), in.arrival)
	}
	select {
	case answer := <-in.arrival:
		return in.accept(answer), true
	default:
		return wire.Answer{}, false
	}
}

func read(source io.Reader, size int, arrival chan<- wire.Answer) {
	buffer := make([]byte, size)
	n, err := io.ReadAtLeast(source, buffer, 1)
	arrival <- wire.Answer{Data: buffer[:n], End: err != nil}
}

// accept records what has come from arrival.
func (in *liveInput) accept(answer wire.Answer) wire.Answer {
	in.reading, in.ended, in.size = false, answer.End, min(2*len(answer.Data), wire.MaxFetch)
	if in.forgotten = in.forgotten || len(in.history)+len(answer.Data) > maxReplay; in.forgotten {
		in.history = nil
	} else {
		in.history = append(in.history, answer.Data...)
	}
	in.replayed = len(in.history)
	return answer
}

// rewind reports false if too much has been read to give it again.
func (in *liveInput) rewind() bool {
	in.replayed = 0
	return !in.forgotten
}
