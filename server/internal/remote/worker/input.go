package worker

import (
	"context"
	"io"

	"github.com/tryout-judge/tryout/server/internal/remote/link"
)

// liveInput reads the server's record of what was typed, so every attempt gets it from the beginning.
type liveInput struct {
	attempt *attempt
	ctx     context.Context
	offset  int
	unread  []byte
}

func (in *liveInput) Read(buffer []byte) (int, error) {
	for len(in.unread) == 0 {
		answer, err := in.attempt.call(in.ctx, link.Call{Input: &in.offset})
		if err != nil {
			return 0, err
		}
		if answer.End {
			return 0, io.EOF
		}
		in.unread, in.offset = answer.Input, in.offset+len(answer.Input)
	}
	n := copy(buffer, in.unread)
	in.unread = in.unread[n:]
	return n, nil
}
