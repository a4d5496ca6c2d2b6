package aitest

import (
	"encoding/json"
	"io"
	"net/http"
	"time"
)

type object = map[string]any

// Raw answers with any body.
func Raw(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // the client may have left
	}
}

func encoded(status int, body object) http.HandlerFunc {
	text, _ := json.Marshal(body) // strings and numbers
	return Raw(status, string(text))
}

// Say answers with a completion that came to its end.
func Say(content string) http.HandlerFunc { return Finish(content, "stop") }

// Finish answers with a completion whose content is a string or nil.
func Finish(content any, reason string) http.HandlerFunc {
	return encoded(http.StatusOK, object{
		"id": "chatcmpl-1", "object": "chat.completion", "created": time.Now().Unix(), "model": Model,
		"choices": []object{{
			"index": 0, "finish_reason": reason, "logprobs": nil,
			"message": object{"role": "assistant", "content": content, "refusal": nil},
		}},
		"usage": object{"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
	})
}

// Fail answers with an error.
func Fail(status int, code, message string) http.HandlerFunc {
	return encoded(status, object{"error": object{"message": message, "type": "invalid_request_error", "param": nil, "code": code}})
}

// Busy answers 429 with a Retry-After.
func Busy(retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		Fail(http.StatusTooManyRequests, "rate_limit_exceeded", "Too many requests.")(w, r)
	}
}

// After holds a reply back until ready is closed. With nil, it never comes.
func After(ready <-chan struct{}, reply http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-ready:
			reply(w, r)
		case <-r.Context().Done():
		}
	}
}
