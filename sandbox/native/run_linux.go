package native

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

// wardenMemory is the room in a box's cgroup for the warden and for the kernel's own needs.
const wardenMemory = 48 << 20

// errBoxGone says that a box ended before it could be given a run.
var errBoxGone = errors.New("the sandbox ended before the program started")

// run runs a job, and reports whether the box is fit for another.
func (b *box) run(ctx context.Context, j *job) (result sandbox.Result, reusable bool, err error) {
	b.serial++
	serial := b.serial
	stop := func() { b.stop(serial) }
	s, err := openStreams(j.spec, b.owner)
	if err != nil {
		return result, true, fmt.Errorf("connecting the program's streams: %w", err)
	}
	defer s.close()
	if err := b.send(j, s); err != nil {
		return result, false, err
	}
	s.start(stop)
	defer context.AfterFunc(ctx, stop)()

	idleness := startIdleness(j.spec.Idle)
	defer idleness.stop()
	report, files, err := b.await(idleness)
	if errors.Is(err, unix.ECONNRESET) && j.spec.Live == nil {
		err = errBoxGone // with the request unread
	}
	if err != nil {
		// Nothing may still be writing when the streams are drained.
		_ = b.warden.Process.Kill()
	}
	b.stored = report.Stored
	if j.request.Program != nil {
		b.stored += j.request.Program.Size
	}
	overflowed := s.finish(report.Unflushed)

	result = sandbox.Result{Stop: report.Stop, ExitCode: report.ExitCode, Detail: report.Detail,
		CPU: report.CPU, Wall: report.Wall, Memory: report.Memory, Files: files}
	if b.ranOutOfMemory() {
		if result.Stop == "" || result.Stop == sandbox.Exited || result.Stop == sandbox.Crashed {
			result.Stop, result.Detail = sandbox.MemoryLimit, ""
		}
		result.Memory = max(result.Memory, j.spec.Limits.Memory)
		return result, false, nil
	}
	if overflowed && (result.Stop == sandbox.Cancelled || result.Stop == sandbox.Exited || result.Stop == sandbox.Crashed) {
		result.Stop, result.Detail = sandbox.OutputLimit, ""
	}
	return result, err == nil, err
}

func (b *box) send(j *job, s *streams) error {
	request, contents := j.request, j.contents
	request.Serial, request.Kept = b.serial, b.kept == j.executable
	if j.program != nil && !request.Kept {
		contents = append([]io.WriterTo{j.program}, contents...)
	}
	b.kept = j.executable
	limits := request.Limits
	if b.group != nil {
		// The warden enforces the limit itself. The ceiling is for what it cannot see, and files count towards it.
		ceiling := limits.Memory + limits.Disk + j.fileBytes + wardenMemory
		if b.stored > ceiling-wardenMemory {
			return fmt.Errorf("%w: the last run's files may still fill it", errBoxGone)
		}
		if err := b.group.Limit(ceiling); err != nil {
			return fmt.Errorf("%w: limiting its memory: %w", errBoxGone, err)
		}
	}
	_ = b.socket.SetDeadline(time.Now().Add(limits.Wall*wire.MaxStretch + patience))
	b.socket.attached = s.guest
	err := b.link.Send(request, contents...)
	if errors.Is(err, unix.EPIPE) || errors.Is(err, unix.ECONNRESET) {
		var report wire.Report
		if b.link.Receive(&report) == nil && report.Failure != nil {
			return report.Failure
		}
		return errBoxGone
	}
	return err
}

// await reads reports up to the final one, and the files that follow it.
func (b *box) await(idleness *idleness) (wire.Report, []sandbox.File, error) {
	var report wire.Report
	for !report.Final {
		report = wire.Report{}
		if err := b.link.Receive(&report); err != nil {
			return report, nil, fmt.Errorf("the sandbox ended unexpectedly: %w", err)
		}
		if !report.Final {
			idleness.set(report.Idle)
		}
	}
	if f := report.Failure; f != nil {
		if f.Stage == wire.Starting && f.Errno == unix.ENOENT {
			return report, nil, fmt.Errorf("%w: it or its interpreter is outside the toolchain: %w", f, exec.ErrNotFound)
		}
		return report, nil, f
	}
	var files []sandbox.File
	for _, file := range report.Files {
		content := bytes.NewBuffer(make([]byte, 0, file.Size+bytes.MinRead))
		if err := b.link.ReceiveContent(content, file); err != nil {
			return report, nil, fmt.Errorf("collecting %s: %w", file.Name, err)
		}
		files = append(files, sandbox.File{Name: file.Name, Content: sandbox.Bytes(content.Bytes()), Executable: file.Executable})
	}
	return report, files, nil
}
