package web

import (
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// explain gives a caller an error that is theirs to read, and keeps any other for the log.
func (s *Server) explain(err error) *api.Error {
	refusal, theirs := errors.AsType[*api.Error](err)
	switch {
	case store.DiskFull(err):
		s.Log.Error("the data folder's disk is full", "error", err)
		refusal = api.Refuse(http.StatusInsufficientStorage, "disk_full",
			"The server's disk is full, so this was not saved. Tell its operator, and try again later.")
	case !theirs:
		s.Log.Error("a request failed", "error", err)
		refusal = api.Refuse(http.StatusInternalServerError, "internal", "The server failed. Its log says why.")
	}
	s.Metrics.Refusal(refusal.Code)
	return refusal
}

func (s *Server) fail(c *gin.Context, err error) {
	if c.Writer.Written() {
		// Only breaking the connection tells a client that a download is not whole.
		s.Log.Warn("an answer was cut short", "route", c.FullPath(), "error", err)
		panic(http.ErrAbortHandler)
	}
	refusal := s.explain(err)
	header := c.Writer.Header()
	header.Del("Content-Type")
	header.Del("Content-Disposition")
	if refusal.RetryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(refusal.RetryAfter))
	}
	if refusal.Status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", "Bearer")
	}
	c.Set(codeKey, refusal.Code)
	c.AbortWithStatusJSON(refusalAt(c.Request.URL.Path, refusal))
}

const codeKey = "code"

// observe logs the route and not the address asked for, in which a run's ID is the key to that run.
func (s *Server) observe(c *gin.Context) {
	start := time.Now()
	c.Next()
	route, status, took := "other", c.Writer.Status(), time.Since(start)
	if c.FullPath() != "" {
		route = c.Request.Method + " " + c.FullPath()
	}
	s.Metrics.Request(route, status, took)
	level := slog.LevelDebug
	if status == http.StatusForbidden || c.GetString(codeKey) == "invalid_credentials" {
		level = slog.LevelInfo
	}
	if s.Log.Enabled(c, level) {
		s.Log.Log(c, level, "request", "route", route, "status", status, "code", c.GetString(codeKey),
			"took", took, "address", c.ClientIP())
	}
}
