package language

import (
	"bytes"
	"strings"
	"sync"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// tailBytes is enough of a stream's end to hold a runtime's last words.
const tailBytes = 8 << 10

// An Excerpt is a writer that keeps as much of a stream as a Verdict does, and its very end.
// Stdout and stderr may share one.
type Excerpt struct {
	mu         sync.Mutex
	head, tail []byte
}

func (e *Excerpt) Write(data []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	room := min(verdict.KeptBytes-len(e.head), len(data))
	e.head = append(e.head, data[:room]...)
	rest := data[room:]
	e.tail = append(e.tail, rest[max(len(rest)-tailBytes, 0):]...)
	e.tail = e.tail[max(len(e.tail)-tailBytes, 0):]
	return len(data), nil
}

// Text returns the start of the stream as valid UTF-8.
func (e *Excerpt) Text() string {
	return strings.ToValidUTF8(string(e.head), "\uFFFD")
}

// Cut reports whether the stream was longer than Text.
func (e *Excerpt) Cut() bool {
	return len(e.tail) > 0
}

// Note is Text followed, if the stream was cut, by a line that says so.
func (e *Excerpt) Note() string {
	if e.Cut() {
		return e.Text() + "\n[the rest was cut]\n"
	}
	return e.Text()
}

// RanOutOfMemory reports whether stderr holds the runtime's word that it gave up for lack of memory.
func (l Language) RanOutOfMemory(stderr *Excerpt) bool {
	marker := []byte(l.OutOfMemory)
	return len(marker) > 0 && (bytes.Contains(stderr.head, marker) || bytes.Contains(stderr.tail, marker))
}
