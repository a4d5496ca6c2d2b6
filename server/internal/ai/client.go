// Package ai asks a language model behind any OpenAI-compatible chat-completions API.
// The key goes to that one address, and is struck from what the service says.
package ai

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tryout-judge/tryout/server/internal/config"
)

const (
	maxReply    = 1 << 20
	temperature = 0.2
	// A shorter key is a word such as "test", given to a local server that wants none. A reply may well use that word.
	minSecret = 12
)

// A Question is one exchange: what the model is to do, and what it is to do it with.
type Question struct {
	Instructions, Material string
}

// A Client serves all of a process's questions, so that they share its bound and the service's requests to wait.
type Client struct {
	settings config.AI
	key      string
	http     *http.Client
	slots    chan struct{}
	// reasoning is set once the model has refused max_tokens or temperature. No list of names could stay right.
	reasoning atomic.Bool

	mu        sync.Mutex
	notBefore time.Time
}

// New makes a Client. It sends nothing until it is asked.
func New(settings config.AI) *Client {
	return &Client{
		settings: settings, key: settings.Key(), slots: make(chan struct{}, settings.AIParallel),
		http: &http.Client{
			Timeout: settings.AITimeout,
			// Neither the key nor the code may go anywhere but where the person agreed to.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
}

// Ask tries once, when it is its turn, and returns the reply's text. An error is a *Failure unless ctx has ended.
func (c *Client) Ask(ctx context.Context, q Question) (string, error) {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if wait := c.pause(0); wait > 0 {
		return "", &Failure{Kind: Passing, RetryAfter: wait, Detail: "the AI service has asked for a pause"}
	}
	reasoning := c.reasoning.Load()
	text, err := c.exchange(ctx, q, reasoning)
	if failure, ok := errors.AsType[*Failure](err); ok && failure.wantsReasoning && !reasoning {
		c.reasoning.Store(true)
		text, err = c.exchange(ctx, q, true)
	}
	if err != nil && ctx.Err() != nil {
		return "", ctx.Err()
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		failure.Detail = Clip(c.redact(failure.Detail), maxDetail)
		c.pause(failure.RetryAfter)
	}
	if len(c.key) >= minSecret {
		text = c.redact(text)
	}
	return text, err
}

// pause holds all questions back for at least this long, and says for how long they now are.
func (c *Client) pause(least time.Duration) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if least > 0 && least > time.Until(c.notBefore) {
		c.notBefore = time.Now().Add(least)
	}
	return time.Until(c.notBefore)
}

func (c *Client) redact(text string) string {
	if c.key == "" {
		return text
	}
	return strings.ReplaceAll(text, c.key, "[key]")
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

func (c *Client) body(q Question, reasoning bool) []byte {
	request := map[string]any{
		"model": c.settings.AIModel, "stream": false, "messages": []message{{"system", q.Instructions}, {"user", q.Material}},
	}
	if reasoning {
		request["max_completion_tokens"] = c.settings.AIMaxTokens
	} else {
		request["max_tokens"], request["temperature"] = c.settings.AIMaxTokens, temperature
	}
	body, _ := json.Marshal(request) // strings and numbers
	return body
}

func (c *Client) exchange(ctx context.Context, q Question, reasoning bool) (string, error) {
	address := strings.TrimSuffix(strings.TrimRight(c.settings.AIBaseURL, "/"), "/chat/completions") + "/chat/completions"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(c.body(q, reasoning)))
	if err != nil {
		return "", &Failure{Kind: Refused, Detail: err.Error()}
	}
	request.Header.Set("Content-Type", "application/json")
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return "", c.unreachable(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	switch {
	case err != nil:
		return "", c.unreachable(err)
	case response.StatusCode != http.StatusOK:
		return "", c.refusal(response, body)
	}
	return readReply(body)
}

func (c *Client) unreachable(err error) *Failure {
	if errors.Is(err, context.DeadlineExceeded) {
		return &Failure{Kind: Passing, Detail: fmt.Sprintf("the AI service gave no reply within %s (--ai-timeout)", c.settings.AITimeout)}
	}
	return &Failure{Kind: Passing, Detail: "the AI service cannot be reached: " + err.Error()}
}

func readReply(body []byte) (string, error) {
	var reply struct {
		Choices []struct {
			Message      message `json:"message"`
			FinishReason string  `json:"finish_reason"`
		} `json:"choices"`
	}
	if json.Unmarshal(body, &reply) != nil || len(reply.Choices) == 0 {
		return "", Unusable("the reply is not a chat completion")
	}
	choice := reply.Choices[0]
	text := strings.TrimSpace(choice.Message.Content)
	// Local reasoning models put their thoughts before the answer. The thoughts may quote a program that holds their end.
	const thoughtsEnd = "</think>"
	if end := strings.LastIndex(text, thoughtsEnd); end >= 0 {
		text = strings.TrimSpace(text[end+len(thoughtsEnd):])
	} else if strings.HasPrefix(text, "<think>") {
		text = ""
	}
	switch {
	case text == "" && choice.FinishReason == "length":
		return "", Unusable("the model used up its tokens before it answered: raise --ai-max-tokens")
	case text == "" || choice.FinishReason == "content_filter":
		return "", Unusable("the model declined to answer")
	}
	return text, nil
}
