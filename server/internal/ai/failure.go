package ai

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	maxDetail = 400
	// maxRetryAfter keeps one wrong header from stopping all questions for good.
	maxRetryAfter = time.Hour
	firstBackoff  = 500 * time.Millisecond
	maxBackoff    = time.Minute
	// A reply that was of no use has still been paid for, so it is asked for again less often.
	maxUselessBackoff = 30 * time.Minute
)

// Kind says what may come of asking again.
type Kind int

// The kinds of failure.
const (
	// Passing is a service that is down, slow or busy.
	Passing Kind = iota
	// Refused lasts until someone mends a setting or an account.
	Refused
	// Useless is a reply that is no answer.
	Useless
)

// A Failure is why there is no answer. Its Detail is for whoever set the model up.
type Failure struct {
	Kind   Kind
	Detail string
	// RetryAfter is how long the service asked to be left alone.
	RetryAfter time.Duration

	wantsReasoning bool
}

func (f *Failure) Error() string { return f.Detail }

// Unusable is the Failure of a reply that is no answer.
func Unusable(why string) *Failure { return &Failure{Kind: Useless, Detail: why} }

func (c *Client) refusal(response *http.Response, body []byte) *Failure {
	var reply struct {
		Error struct{ Message, Code string }
	}
	_ = json.Unmarshal(body, &reply) // a proxy's page has no message, and its status says enough
	status, said := response.StatusCode, reply.Error.Message
	failure := &Failure{Kind: Refused, RetryAfter: retryAfter(response.Header)}
	switch {
	case status/100 == 3:
		said = "a redirect is never followed: give the final address as --ai-base-url"
	case status == http.StatusUnauthorized:
		said = "check the key in " + c.settings.KeyVariable() // its own message quotes a part of the key
	case status == http.StatusBadRequest:
		failure.wantsReasoning = strings.Contains(said, "max_completion_tokens") || strings.Contains(said, "temperature")
	case status == http.StatusTooManyRequests && reply.Error.Code != "insufficient_quota",
		status == http.StatusRequestTimeout, status == http.StatusConflict, status >= http.StatusInternalServerError:
		failure.Kind = Passing
	}
	failure.Detail = strings.TrimSuffix(fmt.Sprintf("the AI service answered %d: %s", status, said), ": ")
	return failure
}

func retryAfter(header http.Header) time.Duration {
	value, seconds := header.Get("Retry-After"), 0.0
	if date, err := http.ParseTime(value); err == nil {
		seconds = time.Until(date).Seconds()
	} else if number, _ := strconv.ParseFloat(value, 64); number > 0 {
		seconds = number
	}
	return time.Duration(max(0, min(seconds, maxRetryAfter.Seconds())) * float64(time.Second))
}

// Retry calls try until it succeeds or again says to stop, waiting longer each time and never less than the
// service asked. It gives up at once if that wait would pass ctx's deadline.
func Retry[T any](ctx context.Context, try func() (T, error), again func(failure *Failure, count int) bool) (T, error) {
	backoff := firstBackoff
	for count := 1; ; count++ {
		result, err := try()
		failure, failed := errors.AsType[*Failure](err)
		if !failed || !again(failure, count) {
			return result, err
		}
		if failure.Kind != Useless {
			backoff = min(backoff, maxBackoff)
		}
		// By chance, so that all who failed together do not come back together.
		wait := failure.RetryAfter + backoff/2 + rand.N(backoff/2)
		backoff = min(2*backoff, maxUselessBackoff)
		if deadline, ok := ctx.Deadline(); ok && wait > time.Until(deadline) {
			return result, err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return result, ctx.Err()
		}
	}
}
