package judge

import (
	"bytes"
	"errors"
	"io"
	"sync"
)

// tapeBytes is far more than anyone types; only a pipe brings more.
const tapeBytes = 16 << 20

var errTapeFull = errors.New("it had read too much input to start again")

// A tape records live input, so that a program that starts again gets it again.
type tape struct {
	source  io.Reader
	reading sync.Mutex // held across a Read of source, which an earlier run may have left pending

	mu       sync.Mutex
	recorded []byte
	err      error
	overrun  bool
}

// whole reports whether all the input so far can be replayed.
func (t *tape) whole() bool {
	if t == nil {
		return true
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return !t.overrun
}

func (t *tape) rewind() io.Reader {
	return &tapeReader{tape: t}
}

type tapeReader struct {
	*tape
	position int
}

func (r *tapeReader) Read(buffer []byte) (int, error) {
	if n, err := r.replay(buffer); n > 0 || err != nil {
		return n, err
	}
	r.reading.Lock()
	defer r.reading.Unlock()
	if n, err := r.replay(buffer); n > 0 || err != nil {
		return n, err
	}
	n, err := r.source.Read(buffer)

	r.mu.Lock()
	defer r.mu.Unlock()
	// The Read that passes the bound is still kept: it may be one that an earlier run left pending.
	if r.overrun = len(r.recorded) > tapeBytes; !r.overrun {
		r.recorded = append(r.recorded, buffer[:n]...)
		r.position += n
	}
	r.err = err
	return n, err
}

func (r *tapeReader) replay(buffer []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.position == len(r.recorded) {
		return 0, r.err
	}
	n := copy(buffer, r.recorded[r.position:])
	r.position += n
	return n, nil
}

// An onceWriter passes on each piece of a program's output once, however often the program starts again.
// It counts lines and not bytes, so that a random number of another length garbles nothing.
type onceWriter struct {
	to              io.Writer
	delivered, skip place
}

// A place in a stream is a number of whole lines and of bytes after them.
type place struct{ lines, column int }

func (w *onceWriter) restart() {
	w.skip = w.delivered
}

func (w *onceWriter) Write(data []byte) (int, error) {
	fresh := data
	for ; w.skip.lines > 0 && len(fresh) > 0; w.skip.lines-- {
		var ended bool
		if _, fresh, ended = bytes.Cut(fresh, []byte{'\n'}); !ended {
			break
		}
	}
	if w.skip.column > 0 {
		line, _, ended := bytes.Cut(fresh, []byte{'\n'})
		seen := min(w.skip.column, len(line))
		fresh = fresh[seen:]
		if w.skip.column -= seen; ended {
			w.skip.column = 0
		}
	}
	if len(fresh) == 0 {
		return len(data), nil
	}
	if last := bytes.LastIndexByte(fresh, '\n'); last >= 0 {
		w.delivered = place{w.delivered.lines + bytes.Count(fresh, []byte{'\n'}), len(fresh) - last - 1}
	} else {
		w.delivered.column += len(fresh)
	}
	_, err := w.to.Write(fresh)
	return len(data), err
}
