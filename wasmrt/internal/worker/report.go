package worker

import (
	"slices"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/internal/machine"
	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

// Output is gathered for this long, or up to this size, so that a short run needs one message.
const (
	outputDelay = 10 * time.Millisecond
	outputBatch = 64 << 10
)

// output is what a program has written since the last report, in order.
type output struct {
	pieces []wire.Output
	size   int
	room   int64 // what is left of the limit
}

// add keeps what fits in the limit, and reports whether that was all.
func (o *output) add(stream int, p []byte) bool {
	kept := p[:min(int64(len(p)), o.room)]
	if len(kept) > 0 {
		if len(o.pieces) == 0 || o.pieces[len(o.pieces)-1].Stream != stream {
			o.pieces = append(o.pieces, wire.Output{Stream: stream})
		}
		last := &o.pieces[len(o.pieces)-1]
		last.Data = append(last.Data, kept...)
		o.size += len(kept)
		o.room -= int64(len(kept))
	}
	return len(kept) == len(p)
}

func (o *output) take() []wire.Output {
	pieces := o.pieces
	o.pieces, o.size = nil, 0
	return pieces
}

func (r *run) Write(stream int, p []byte) {
	for piece := range slices.Chunk(p, outputBatch) {
		if !r.output.add(stream, piece) {
			machine.Halt(sandbox.OutputLimit)
		}
		if r.output.size >= outputBatch {
			r.report(wire.Report{})
		}
	}
}

// mayReport tells whether report would not have to wait.
func (r *run) mayReport() bool { return !r.answerDue || len(r.answers) > 0 }

// report sends the output so far, once the last report has been answered. It gives up if the run is stopped.
func (r *run) report(report wire.Report) bool {
	if r.answerDue && r.await() == nil {
		return false
	}
	report.Job, report.Output, report.CPU = r.job, r.output.take(), r.clock.read()
	r.worker.reports.Send(&report)
	r.answerDue, r.reported = true, time.Now()
	return true
}

// ask returns nil if the run is stopped first.
func (r *run) ask(question wire.Report) *wire.Answer {
	if !r.report(question) {
		return nil
	}
	answer := r.await()
	r.reported = time.Now()
	return answer
}

// await holds no thread while it waits.
func (r *run) await() *wire.Answer {
	r.clock.stop()
	defer r.clock.start()
	select {
	case answer := <-r.answers:
		r.answerDue = false
		return answer
	case <-r.stopped:
		return nil
	}
}
