package runs

import (
	"context"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
)

const (
	// After output, a follower waits this long for more to gather, unless the run ends.
	gatherTime = 15 * time.Millisecond
	// maxBatch bounds how long one run's messages keep another's on the same socket waiting.
	maxBatch = 32
)

// A View is the only way to read a Run. Unless it is a full one, all that it gives has passed through ForStudent.
type View struct {
	run  *Run
	full bool
}

// View gives access to the run, in full for those who own its tests.
func (r *Run) View(full bool) View { return View{r, full} }

// ID is the run's.
func (v View) ID() string { return v.run.id }

// Done is closed when the run's log has ended.
func (v View) Done() <-chan struct{} { return v.run.done }

// State says where the run stands.
func (v View) State() api.Run {
	v.run.mu.Lock()
	state := v.run.state
	v.run.mu.Unlock()
	state.Result = v.shown(api.ServerMessage{Result: state.Result}).Result
	return state
}

// Follow sends every message whose Seq is above after, up to the last, which is sent in any case.
// Those that are ready come together, in a slice that send may change.
func (v View) Follow(ctx context.Context, after int, send func([]api.ServerMessage) error) error {
	for {
		messages, grown := v.run.since(after)
		var last api.ServerMessage
		for batch := range slices.Chunk(messages, maxBatch) {
			shown := make([]api.ServerMessage, len(batch))
			for i, message := range batch {
				shown[i], last, after = v.shown(message), message, message.Seq
			}
			if err := send(shown); err != nil {
				return err
			}
		}
		switch last.Type {
		case api.ServerVerdict, api.ServerError:
			return nil
		case api.ServerOutput:
			select {
			case <-time.After(gatherTime):
			case <-v.run.done:
			}
		default:
		}
		select {
		case <-grown:
		case <-v.run.done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (v View) shown(message api.ServerMessage) api.ServerMessage {
	if !v.full && message.Case != nil {
		message.Case = new(message.Case.ForStudent())
	}
	if !v.full && message.Result != nil {
		message.Result = new(message.Result.ForStudent())
	}
	return message
}

// since returns the messages after a Seq, and a channel that is closed when there may be more.
func (r *Run) since(after int) ([]api.ServerMessage, <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sealChunk()
	if r.grown == nil {
		r.grown = make(chan struct{})
	}
	from := len(r.messages)
	if last := r.messages[from-1].Type; last == api.ServerVerdict || last == api.ServerError {
		from--
	}
	return r.messages[max(0, min(after, from)):], r.grown
}
