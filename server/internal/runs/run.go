// Package runs starts programs for callers and keeps what happens to each, so that anyone entitled
// can follow it from any point. A run lives in memory only.
package runs

import (
	"sync"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// messageOverhead is about what a message costs beyond its text.
const messageOverhead = 512

// A Run is the log of one job. The job only appends and each reader keeps its own place,
// so a slow reader holds up neither the program nor its core.
type Run struct {
	id   string
	done chan struct{}

	mu       sync.Mutex
	messages []api.ServerMessage
	grown    chan struct{} // if not nil, closed by the next append
	output   output
	bytes    int64 // that the log holds, roughly
	state    api.Run
}

// New begins the log of a job that is pending.
func New(id string) *Run {
	r := &Run{id: id, done: make(chan struct{}), state: api.Run{RunID: id, Status: api.RunQueued}}
	r.append(api.ServerMessage{Type: api.ServerStatus, Status: api.PhasePending})
	return r
}

// Finished makes the log of a job that was judged earlier.
func Finished(id string, result verdict.Verdict) *Run {
	r := New(id)
	r.running(len(result.Cases))
	for _, c := range result.Cases {
		r.judged(c)
	}
	r.Finish(result)
	return r
}

// Finish ends the log with a verdict.
func (r *Run) Finish(result verdict.Verdict) {
	r.end(api.ServerMessage{Type: api.ServerVerdict, Result: &result}, func() {
		r.state.Status, r.state.Result, r.state.NoWorker = api.RunDone, &result, false
		if result.Status == verdict.Cancelled {
			r.state.Status = api.RunCancelled
		}
		r.bytes += int64(len(result.CompileOutput) + len(result.Message) + result.Trace.Size())
		if result.Comparison != nil {
			for _, placing := range result.Comparison.Solutions {
				r.bytes += int64(len(placing.CompileOutput))
				if placing.Case != nil {
					r.bytes += textSize(*placing.Case)
				}
			}
		}
	})
}

// Postpone ends the log of a job that will be judged by a later start of the server.
func (r *Run) Postpone() {
	r.end(api.ServerMessage{Type: api.ServerError, Error: api.ShuttingDown()}, func() { r.state.Status = api.RunQueued })
}

func (r *Run) end(last api.ServerMessage, update func()) {
	r.record(last, update)
	close(r.done)
}

func (r *Run) observer(begun func()) judge.Observer {
	return judge.Observer{
		Compiling: func() { begun(); r.compiling() },
		Running:   func(total int) { begun(); r.running(total) },
		Output:    r.write,
		Case:      r.judged,
	}
}

func (r *Run) waiting(place int) {
	r.record(api.ServerMessage{Type: api.ServerStatus, Status: api.PhasePending, Position: place}, func() {})
}

func (r *Run) compiling() {
	r.record(api.ServerMessage{Type: api.ServerStatus, Status: api.PhaseCompiling}, func() {
		r.state.Status = api.RunRunning
	})
}

func (r *Run) running(total int) {
	r.record(api.ServerMessage{Type: api.ServerStatus, Status: api.PhaseRunning, Total: total}, func() {
		r.state.Status, r.state.Progress.Total = api.RunRunning, total
	})
}

func (r *Run) judged(c verdict.Case) {
	r.record(api.ServerMessage{Type: api.ServerCase, Case: &c}, func() {
		r.state.Progress.Done++
		r.bytes += textSize(c) + int64(c.Drawing.Size())
		for _, image := range c.Images {
			r.bytes += int64(len(image.Data))
		}
	})
}

func textSize(c verdict.Case) int64 {
	return int64(len(c.Stdout)+len(c.Stderr)+len(c.Message)+len(c.Input)+len(c.Expected)) + c.Raw.Size()
}

// record appends anything but output, and changes the state with it.
func (r *Run) record(message api.ServerMessage, update func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.flushOutput()
	update()
	r.append(message)
}

func (r *Run) append(message api.ServerMessage) {
	message.ID, message.Seq = r.id, len(r.messages)+1
	r.messages = append(r.messages, message)
	r.bytes += messageOverhead + int64(len(message.Data))
	r.wake()
}

func (r *Run) wake() {
	if r.grown != nil {
		close(r.grown)
		r.grown = nil
	}
}

func (r *Run) size() int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.bytes
}
