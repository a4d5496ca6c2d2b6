package socket

import (
	"errors"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/runs"
)

const (
	maxStreams = 2000
	maxRef     = 200
)

// A stream is a run or a submission that the connection follows.
type stream struct {
	id, ref string
	handle  *runs.Handle // nil for a submission, which takes no input and cannot be cancelled
	detach  func(grace time.Duration)
}

// handle answers a message. It returns an error only if the connection must end.
func (c *connection) handle(message api.ClientMessage) (lost error) {
	var err error
	switch message.Type {
	case api.ClientAuth:
		err = c.signIn(message.Token)
	case api.ClientRun, api.ClientWatch:
		if lost = c.recheck(); lost != nil {
			return lost
		}
		err = c.begin(message)
	case api.ClientStdin, api.ClientEOF, api.ClientCancel:
		err = c.control(message)
	default:
		err = api.Invalid("unknown_type", "%.40q is not a type of message: use run, stdin, eof, cancel, watch or auth.", message.Type)
	}
	if err != nil {
		c.refuse(message, err)
	}
	return nil
}

func (c *connection) signIn(token string) error {
	caller, err := c.peer.Identify(token)
	if err != nil {
		return err
	}
	// Otherwise what a session is watching would escape that session's end.
	if held := c.peer.Caller.Credential; held != "" && held != caller.Credential &&
		slices.ContainsFunc(c.streams, func(s *stream) bool { return s.handle == nil }) {
		return api.Conflict("already_signed_in", "This connection is watching a submission as someone else. Open another.")
	}
	c.peer.Caller = caller
	c.options.Auth.Notify(c.changed, caller.ID)
	return nil
}

func (c *connection) begin(message api.ClientMessage) error {
	if len(message.Ref) > maxRef {
		return api.Invalid("invalid_request", "A ref may have %d bytes.", maxRef)
	}
	if len(c.streams) >= maxStreams {
		return api.TooMany(time.Second, "too_many_runs", "One connection can follow %d runs at once.", maxStreams)
	}
	if message.Type == api.ClientRun {
		handle, err := c.options.Runs.Start(c.peer.Caller, message.RunRequest, true)
		if err == nil {
			c.follow(message.Ref, handle.View, handle, 0)
		}
		return err
	}
	if handle, err := c.options.Runs.Find(message.ID); err == nil {
		c.follow(message.Ref, handle.View, handle, message.After)
		return nil
	}
	// Each watch loads a verdict of its own, so it waits its turn to write, lest they pile up for a client that does not read.
	if err := c.send(); err != nil {
		return err
	}
	receipt, err := c.options.Submissions.Find(c.peer.Caller, message.ID)
	if _, missing := errors.AsType[*api.Error](err); missing {
		return api.NotFound("run_not_found", "There is no such run, and no such submission of yours.")
	}
	if err == nil {
		// A restart judges a submission afresh, so an earlier Seq would mean nothing.
		c.follow(message.Ref, receipt.View, nil, 0)
	}
	return err
}

func (c *connection) follow(ref string, view runs.View, handle *runs.Handle, after int) {
	s := &stream{id: view.ID(), ref: ref, handle: handle, detach: func(time.Duration) {}}
	if handle != nil {
		s.detach = handle.Attach()
	}
	c.streams, c.latest = append(c.streams, s), s
	go func() {
		err := view.Follow(c.ctx, after, func(messages []api.ServerMessage) error {
			for i := range messages {
				messages[i].Ref = ref
			}
			return c.send(messages...)
		})
		if err != nil {
			return // the connection is ending, and detaches all that it has
		}
		select {
		case c.ended <- s:
		case <-c.ctx.Done():
		}
	}()
}

// forget drops a stream whose last message has been sent.
func (c *connection) forget(s *stream) {
	s.detach(0)
	s.handle, s.detach = nil, nil // or being the latest would keep the run in memory
	c.streams = slices.DeleteFunc(c.streams, func(other *stream) bool { return other == s })
}

func (c *connection) control(message api.ClientMessage) error {
	if c.latest == nil {
		return api.Conflict("no_run", "This connection has no run. Send run or watch first.")
	}
	switch target := c.target(message); {
	case target == nil: // it ended while the message was on its way
	case target.handle == nil:
		return api.Conflict("not_a_run", "A submission takes no input and cannot be cancelled.")
	case message.Type == api.ClientStdin:
		return target.handle.Type(message.Data)
	case message.Type == api.ClientEOF:
		target.handle.EndInput()
	default:
		target.handle.Cancel()
	}
	return nil
}

func (c *connection) target(message api.ClientMessage) *stream {
	bare := message.ID == "" && message.Ref == ""
	for _, s := range slices.Backward(c.streams) {
		if bare && s == c.latest || s.id == message.ID || message.ID == "" && !bare && s.ref == message.Ref {
			return s
		}
	}
	return nil
}
