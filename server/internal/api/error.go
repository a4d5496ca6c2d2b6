// Package api declares what travels over HTTP and WebSocket.
// The front end's TypeScript types and the OpenAPI document are generated from it.
package api

import (
	"fmt"
	"net/http"
	"time"
)

// An Error is a refusal that the caller may read. Any other error is logged and answered as "internal".
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// RetryAfter is the number of seconds to wait before trying again, if waiting helps.
	RetryAfter int `json:"retry_after,omitempty"`
	Status     int `json:"-"`
}

// ErrorBody is the body of every HTTP answer that is not a success.
type ErrorBody struct {
	Error *Error `json:"error"`
}

func (e *Error) Error() string { return e.Message }

// Refuse makes an Error with an HTTP status, a code for programs and a message for people.
func Refuse(status int, code, format string, args ...any) *Error {
	return &Error{Status: status, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid refuses a request that is wrong in itself.
func Invalid(code, format string, args ...any) *Error {
	return Refuse(http.StatusBadRequest, code, format, args...)
}

// Unauthorized refuses a caller who has not proved who they are.
func Unauthorized(code, format string, args ...any) *Error {
	return Refuse(http.StatusUnauthorized, code, format, args...)
}

// Forbidden refuses a caller who may not do this.
func Forbidden(code, format string, args ...any) *Error {
	return Refuse(http.StatusForbidden, code, format, args...)
}

// NotFound refuses a request for what does not exist, or for what the caller may not know of.
func NotFound(code, format string, args ...any) *Error {
	return Refuse(http.StatusNotFound, code, format, args...)
}

// Conflict refuses a request that does not fit the present state.
func Conflict(code, format string, args ...any) *Error {
	return Refuse(http.StatusConflict, code, format, args...)
}

// TooLarge refuses input past a limit of size.
func TooLarge(code, format string, args ...any) *Error {
	return Refuse(http.StatusRequestEntityTooLarge, code, format, args...)
}

// TooMany refuses a request that may succeed after a wait.
func TooMany(wait time.Duration, code, format string, args ...any) *Error {
	err := Refuse(http.StatusTooManyRequests, code, format, args...)
	err.RetryAfter = max(1, int((wait+time.Second-1)/time.Second))
	return err
}

// ShuttingDown refuses new work while the server stops.
func ShuttingDown() *Error {
	err := Refuse(http.StatusServiceUnavailable, "shutting_down", "The server is stopping. Try again in a moment.")
	err.RetryAfter = 5
	return err
}
