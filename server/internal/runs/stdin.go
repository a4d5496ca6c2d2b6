package runs

import (
	"bytes"
	"io"
	"sync"

	"github.com/tryout-judge/tryout/server/internal/api"
)

const maxUnreadInput = 1 << 20

// liveInput is typed input. Unlike io.Pipe it never blocks the typist, whose socket serves other runs too.
type liveInput struct {
	mu      sync.Mutex
	changed sync.Cond
	unread  bytes.Buffer
	closed  bool
	over    bool // the run has ended
}

func newLiveInput() *liveInput {
	in := &liveInput{}
	in.changed.L = &in.mu
	return in
}

func (in *liveInput) Read(p []byte) (int, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for in.unread.Len() == 0 {
		if in.closed {
			return 0, io.EOF
		}
		in.changed.Wait()
	}
	return in.unread.Read(p)
}

func (in *liveInput) write(data string) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch {
	case in.over:
		return nil
	case in.closed:
		return api.Conflict("stdin_closed", "This run takes no more input.")
	case in.unread.Len()+len(data) > maxUnreadInput:
		return api.TooLarge("stdin_full", "The program has %d MiB of input left to read. Send large input with the run.",
			maxUnreadInput>>20)
	}
	in.unread.WriteString(data)
	in.changed.Broadcast()
	return nil
}

func (in *liveInput) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = true
	in.changed.Broadcast()
}

func (in *liveInput) discard() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.unread, in.closed, in.over = bytes.Buffer{}, true, true
	in.changed.Broadcast()
}
