// Package replay lets a program start again without its user noticing:
// it gets its typed input again, and what it has printed is not shown twice.
package replay

import (
	"errors"
	"io"
	"sync"
)

const (
	smallestRead = 4 << 10
	largestRead  = 1 << 20
)

// ErrForgotten says that a Tape no longer has the input that was asked for.
var ErrForgotten = errors.New("it had read too much input to start again")

// A Tape reads live input only when asked, and records it. It is safe for concurrent use.
type Tape struct {
	source io.Reader
	limit  int

	mu       sync.Mutex
	start    int // the offset of recorded
	recorded []byte
	ended    bool
	arrival  chan struct{} // closed by the Read in progress; nil if there is none
	size     int           // of the next Read; it grows while the source fills it
}

// NewTape records source. Past limit bytes, it keeps only the latest piece.
func NewTape(source io.Reader, limit int) *Tape {
	return &Tape{source: source, limit: limit}
}

// Whole reports whether all the input so far can be replayed.
func (t *Tape) Whole() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.start == 0
}

// At never blocks. It returns the input at hand from offset on, which the caller must not change,
// or else a channel that is closed when it is worth asking again, or else io.EOF or ErrForgotten.
func (t *Tape) At(offset int) (data []byte, arrival <-chan struct{}, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch end := t.start + len(t.recorded); {
	case offset < t.start:
		return nil, nil, ErrForgotten
	case offset < end:
		return t.recorded[offset-t.start:], nil, nil
	case t.ended:
		return nil, nil, io.EOF
	case t.arrival == nil:
		if end > t.limit {
			t.start, t.recorded = end, nil
		}
		t.arrival = make(chan struct{})
		go t.record(max(t.size, smallestRead))
	}
	return nil, t.arrival, nil
}

func (t *Tape) record(size int) {
	buffer := make([]byte, size)
	n, err := io.ReadAtLeast(t.source, buffer, 1)

	t.mu.Lock()
	defer t.mu.Unlock()
	t.recorded, t.ended, t.size = append(t.recorded, buffer[:n]...), err != nil, min(2*n, largestRead)
	close(t.arrival)
	t.arrival = nil
}

// Play returns the input from its beginning. A Read that an earlier player left pending takes nothing from it.
func (t *Tape) Play() io.Reader {
	return &player{tape: t}
}

type player struct {
	tape   *Tape
	offset int
}

func (p *player) Read(buffer []byte) (int, error) {
	for {
		data, arrival, err := p.tape.At(p.offset)
		if arrival == nil {
			n := copy(buffer, data)
			p.offset += n
			return n, err
		}
		<-arrival
	}
}
