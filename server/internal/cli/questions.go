package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

type questions struct {
	answers *bufio.Reader
}

// ask gives the default for an empty answer, at the end of the input, and once ctx has ended.
func (q *questions) ask(ctx context.Context, question, fallback string) string {
	if fallback != "" {
		question += " [" + fallback + "]"
	}
	return cmp.Or(awaitAnswer(ctx, question, func() (string, error) { return q.answers.ReadString('\n') }), fallback)
}

func (q *questions) askSecret(ctx context.Context, question string) string {
	stdin := int(os.Stdin.Fd())
	state, err := term.GetState(stdin)
	if err != nil {
		return q.ask(ctx, question, "")
	}
	defer func() { _ = term.Restore(stdin, state) }() // Ctrl+C would leave the echo off
	return awaitAnswer(ctx, question+" (not shown)", func() (string, error) {
		secret, err := term.ReadPassword(stdin)
		return string(secret), cmp.Or(err, io.EOF)
	})
}

// awaitAnswer ends the question's line itself if read gives an error, since no line break was echoed then.
func awaitAnswer(ctx context.Context, question string, read func() (string, error)) string {
	if ctx.Err() != nil {
		return ""
	}
	fmt.Fprint(os.Stderr, question, ": ")
	answered := make(chan string, 1)
	go func() {
		answer, err := read()
		if err != nil {
			fmt.Fprintln(os.Stderr)
		}
		answered <- strings.TrimSpace(answer)
	}()
	select {
	case answer := <-answered:
		return answer
	case <-ctx.Done():
		return ""
	}
}
