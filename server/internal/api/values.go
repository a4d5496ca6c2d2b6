package api

import (
	"errors"
	"io"
)

// maxValues is far above any real request. Without it, "{}," repeated would take tens of times its size in memory.
const maxValues = 200_000

// A valueLimit passes JSON through until it has seen maxValues commas between values.
type valueLimit struct {
	source          io.Reader
	values          int
	quoted, escaped bool
	// failure is why reading stopped before the end.
	failure error
}

func (l *valueLimit) Read(p []byte) (int, error) {
	n, err := l.source.Read(p)
	for _, b := range p[:n] {
		switch {
		case l.escaped:
			l.escaped = false
		case b == '\\':
			l.escaped = true
		case b == '"':
			l.quoted = !l.quoted
		case b == ',' && !l.quoted:
			l.values++
		}
	}
	if l.values > maxValues {
		n, err = 0, TooLarge("body_too_large", "A request may have %d JSON values.", maxValues)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		l.failure = err
	}
	return n, err
}
