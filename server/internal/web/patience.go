package web

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/gin-gonic/gin"
)

// A body may take as long as it needs, in either direction, while stallBytes of it move in every stallTimeout.
const (
	stallTimeout = 30 * time.Second
	stallBytes   = 64 << 10
)

// dropStalled frees what a client holds when it stops sending or reading, or only trickles.
func dropStalled(c *gin.Context) {
	p := patience{http.NewResponseController(c.Writer)}
	c.Writer = &patientWriter{c.Writer, p}
	if c.Request.ContentLength != 0 {
		p.awaitRead()
		// A copy, since net/http looks at its own request's body to see what was left unread.
		c.Request = c.Request.WithContext(c.Request.Context())
		c.Request.Body = &patientReader{ReadCloser: c.Request.Body, patience: p}
	}
}

// patience ignores a failure to set a deadline: a closed connection fails the read or the write too.
type patience struct {
	control *http.ResponseController
}

func (p patience) awaitRead() { _ = p.control.SetReadDeadline(time.Now().Add(stallTimeout)) }

type patientReader struct {
	io.ReadCloser
	patience
	owed  int // before the deadline moves
	ended bool
}

func (r *patientReader) Read(p []byte) (int, error) {
	if r.owed <= 0 && !r.ended {
		r.owed = stallBytes
		r.awaitRead()
	}
	n, err := r.ReadCloser.Read(p)
	if r.owed -= n; errors.Is(err, io.EOF) {
		r.ended = true
		_ = r.control.SetReadDeadline(time.Time{}) // or it would end a long wait for the result
	}
	return n, err
}

type patientWriter struct {
	gin.ResponseWriter
	patience
}

func (w *patientWriter) Write(data []byte) (written int, err error) {
	for piece := range slices.Chunk(data, stallBytes) {
		_ = w.control.SetWriteDeadline(time.Now().Add(stallTimeout))
		n, err := w.ResponseWriter.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// Unwrap is for http.ResponseController.
func (w *patientWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
