package web

import (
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

// dropStalled frees what a client holds when it stops sending or reading.
func dropStalled(c *gin.Context) {
	control := http.NewResponseController(c.Writer)
	if c.Request.ContentLength != 0 {
		_ = control.SetReadDeadline(time.Now().Add(stallTimeout)) // a closed connection fails the read too
	}
	c.Writer = &patientWriter{c.Writer, control}
}

type patientWriter struct {
	gin.ResponseWriter
	control *http.ResponseController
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
