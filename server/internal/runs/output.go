package runs

import (
	"sync/atomic"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/server/internal/api"
)

const (
	maxChunk = 32 << 10
	// Every run may stream assuredOutput. Beyond that it borrows, up to maxBorrowed, from sharedOutput.
	assuredOutput = 256 << 10
	maxBorrowed   = 32 << 20
	sharedOutput  = 256 << 20
)

// output gathers a program's many small writes into few messages that never split a character.
type output struct {
	stream judge.Stream
	chunk  []byte // not yet in the log; it grows until someone reads, or something else happens
	// partial holds each stream's last character while only its first bytes have come.
	partial   map[judge.Stream][]byte
	truncated bool

	lent     *atomic.Int64 // to all unfinished runs
	borrowed int64
}

func (r *Run) write(stream judge.Stream, data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	o := &r.output
	for len(data) > 0 && !o.truncated {
		piece := data[:min(len(data), maxChunk)]
		data = data[len(piece):]
		if o.stream != stream || len(o.chunk) >= maxChunk {
			r.sealChunk()
		}
		o.stream, o.chunk = stream, append(append(o.chunk, o.partial[stream]...), piece...)
		whole := wholeCharacters(o.chunk)
		o.partial[stream], o.chunk = append(o.partial[stream][:0], o.chunk[whole:]...), o.chunk[:whole]
	}
	r.wake()
}

// wholeCharacters is the length of text without a character that has only begun.
func wholeCharacters(text []byte) int {
	for i := len(text) - 1; i >= max(0, len(text)-utf8.UTFMax); i-- {
		if utf8.RuneStart(text[i]) && !utf8.FullRune(text[i:]) {
			return i
		}
	}
	return len(text)
}

func (r *Run) sealChunk() {
	o := &r.output
	if len(o.chunk) > 0 && !o.truncated {
		o.truncated = r.bytes > assuredOutput && !o.borrow(int64(len(o.chunk))+messageOverhead)
		r.append(api.ServerMessage{
			Type: api.ServerOutput, Stream: string(o.stream), Data: string(o.chunk), Truncated: o.truncated,
		})
	}
	o.chunk = nil
}

func (o *output) borrow(size int64) bool {
	o.borrowed += size
	return o.lent.Add(size) <= sharedOutput && o.borrowed <= maxBorrowed
}

// flushOutput also gives up waiting for the rest of any character.
func (r *Run) flushOutput() {
	r.sealChunk()
	for stream, partial := range r.output.partial {
		r.output.stream, r.output.chunk = stream, partial
		r.sealChunk()
	}
	clear(r.output.partial)
}

// lendOutput lets the run borrow until settle.
func (r *Run) lendOutput(lent *atomic.Int64) (settle func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.output.lent, r.output.partial = lent, map[judge.Stream][]byte{}
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.flushOutput()
		lent.Add(-r.output.borrowed)
	}
}
