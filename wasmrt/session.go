package wasmrt

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/replay"
	"github.com/tryout-judge/tryout/wasmrt/internal/wire"
)

// maxReplay is how much live input is kept for another attempt. Nobody types more.
const maxReplay = 1 << 20

var errWallLimit = errors.New("wall-clock limit")

// A session is one call of Run, through all its attempts.
type session struct {
	sandbox.Spec
	blobs   blobs
	typed   *replay.Tape // nil without live input
	read    int          // how much of it this attempt has had
	outputs map[int]*stream
	// suspect says that the program was running, and not waiting, when a worker was lost.
	suspect bool
}

func newSession(spec sandbox.Spec) *session {
	s := &session{
		Spec:    spec,
		blobs:   blobs{spec: spec, cursors: map[int]*cursor{}},
		outputs: map[int]*stream{1: {replay.Screen{To: spec.Stdout}}, 2: {replay.Screen{To: spec.Stderr}}},
	}
	if spec.Live != nil {
		s.typed = replay.NewTape(spec.Live, maxReplay)
	}
	return s
}

func (s *session) close() { s.blobs.close() }

// rewind gets ready for another attempt, and reports whether there can be one.
func (s *session) rewind() bool {
	for _, output := range s.outputs {
		output.Restart()
	}
	s.read = 0
	return s.typed == nil || s.typed.Whole()
}

// A stream passes output on, but for what an earlier attempt has delivered.
type stream struct{ replay.Screen }

func (s *stream) write(p []byte) {
	if s.To == nil {
		return
	}
	if _, err := s.Write(p); err != nil {
		s.To = nil
	}
}

// An attempt is one execution of a session's program.
type attempt struct {
	*session
	job  *job
	ctx  context.Context // ends when the program is to stop
	wall *wallClock
}

func (s *session) run(ctx context.Context, p *process, entry string) (sandbox.Result, error) {
	start, err := s.blobs.start(entry)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return sandbox.Result{}, err
	}
	a := attempt{session: s, job: p.openJob()}
	defer a.job.close()
	var stop context.CancelCauseFunc
	a.ctx, stop = context.WithCancelCause(ctx)
	defer stop(nil)
	a.wall = startWallClock(s.Limits.Wall, func() { stop(errWallLimit) })
	defer a.wall.pause()
	watchdog := time.AfterFunc(p.runner.stallTime, func() { p.kill(errStalled) })
	defer watchdog.Stop()

	a.job.send(wire.Order{Start: start})
	// This does not wait for the loop below, which may be held up by a Write.
	defer context.AfterFunc(a.ctx, func() { a.job.send(wire.Order{Stop: true}) })()
	var failure error
	away, left := time.Duration(0), time.Now() // how long the next move has been the worker's, and since when
	for running := true; ; {
		report, err := a.job.receive()
		if err != nil {
			s.suspect = running
			return sandbox.Result{}, cmp.Or(failure, err)
		}
		watchdog.Stop()
		if away += time.Since(left); report.Done == nil {
			a.wall.excuse(max(away-report.CPU, 0))
		}
		a.deliver(report.Output)
		if report.Done != nil {
			return a.result(report.Done, failure)
		}
		answer, err := a.answer(report)
		if err != nil {
			failure = err
			stop(err)
		}
		watchdog.Reset(p.runner.stallTime)
		left = time.Now()
		if running = p.alive.Err() == nil || report.Wait == nil; a.ctx.Err() == nil {
			a.job.send(wire.Order{Answer: &answer})
		}
	}
}

func (a *attempt) deliver(pieces []wire.Output) {
	for _, piece := range pieces {
		if output := a.outputs[piece.Stream]; output != nil {
			output.write(piece.Data)
		}
	}
}

func (a *attempt) answer(report *wire.Report) (answer wire.Answer, err error) {
	switch {
	case report.Fetch != nil:
		answer.Data, err = a.blobs.fetch(*report.Fetch)
	case report.Wait != nil:
		answer = a.wait(*report.Wait)
	}
	return answer, err
}

func (a *attempt) result(done *wire.Done, failure error) (sandbox.Result, error) {
	if done.Error != "" {
		failure = errors.New("the WebAssembly worker failed: " + done.Error)
	}
	if failure != nil {
		return sandbox.Result{}, failure
	}
	got := done.Result
	result := sandbox.Result{
		Stop: got.Stop, ExitCode: got.ExitCode, Detail: got.Detail, Lacks: got.Lacks,
		CPU: got.CPU, Wall: a.wall.elapsed(), Memory: got.Memory, Work: got.Work,
	}
	if got.Stop == sandbox.Cancelled && errors.Is(context.Cause(a.ctx), errWallLimit) {
		result.Stop = sandbox.WallLimit
	}
	for _, file := range got.Files {
		result.Files = append(result.Files, sandbox.File{Name: file.Name, Content: sandbox.Bytes(file.Data)})
	}
	return result, sandbox.CheckFiles(result.Files)
}
