package native

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/internal/win32"
)

// run prepares a box, runs the program in it and removes it.
func (r *Runner) run(ctx context.Context, spec sandbox.Spec) (result sandbox.Result, err error) {
	hostProgram, err := hostProgramOf(spec)
	if err != nil {
		return result, err
	}
	command := win32.Command{Path: hostProgram, Token: r.token, Terminal: spec.Terminal}
	if command.Capabilities, err = r.planner.Plan(hostProgram, spec.Toolchain); err != nil {
		return result, err
	}
	b, err := r.boxes.create()
	if err != nil {
		return result, fmt.Errorf("preparing a sandbox: %w", err)
	}
	defer r.boxes.remove(b)
	if err := b.folder.Fill(spec.Files); err != nil {
		return result, err
	}
	if command.Env, err = r.boxes.environment(b, hostProgram, spec.Env); err != nil {
		return result, err
	}
	if command.Container, command.Dir = b.sid, b.folder.Work(); hostProgram == "" {
		command.Path = filepath.Join(command.Dir, spec.Args[0])
	}
	// gcc finds the rest of itself from its first argument.
	command.Args = append([]string{command.Path}, spec.Args[1:]...)

	result, err = b.execute(ctx, command, spec)
	if err == nil && len(spec.Collect) > 0 && (result.Stop == sandbox.Exited || !b.folder.Overflowed(spec.Limits.Disk)) {
		result.Files, err = b.folder.Collect(spec.Collects)
	}
	return result, err
}

// hostProgramOf returns the path of the host's program that a Spec starts, or "" if it starts one of its own files.
func hostProgramOf(spec sandbox.Spec) (string, error) {
	if own, isOwn := strings.CutPrefix(spec.Args[0], "./"); isOwn {
		if !slices.ContainsFunc(spec.Files, func(file sandbox.File) bool { return file.Name == path.Clean(own) }) {
			return "", fmt.Errorf("%s is not among the work folder's files: %w", spec.Args[0], exec.ErrNotFound)
		}
		return "", nil
	}
	program, err := findProgram(spec.Args[0])
	if err == nil && !strings.EqualFold(filepath.Ext(program), ".exe") {
		// Windows would hand it to cmd.exe, which takes a file's name in the arguments for commands.
		return "", fmt.Errorf("%s is a script: name the .exe that it starts", program)
	}
	return program, err
}

func (b *box) execute(ctx context.Context, command win32.Command, spec sandbox.Spec) (result sandbox.Result, err error) {
	s, err := openStreams(spec)
	if err != nil {
		return result, fmt.Errorf("connecting the program's streams: %w", err)
	}
	defer s.close()
	// The watcher enforces CPU time, the kernel's share included. The job's limit is for a server that has stalled.
	job, err := win32.NewJob(win32.JobLimits{
		Processes: spec.Limits.Processes, Memory: spec.Limits.Memory, UserTime: spec.Limits.CPU + time.Second, NoDesktop: true,
	})
	if err != nil {
		return result, err
	}
	defer job.Close()
	command.Job, command.Streams = job, [3]windows.Handle(s.guest)
	process, err := command.Start()
	if errors.Is(err, windows.ERROR_COMMITMENT_LIMIT) || errors.Is(err, windows.ERROR_NOT_ENOUGH_QUOTA) {
		return sandbox.Result{Stop: sandbox.MemoryLimit, Memory: spec.Limits.Memory}, nil // its static data alone
	} else if err != nil {
		return result, fmt.Errorf("starting %s: %w", spec.Args[0], err)
	}
	defer process.Close()

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.start(stop)
	w := watcher{job: job, process: process, folder: &b.folder, limits: spec.Limits, idleness: startIdleness(spec.Idle)}
	defer w.idleness.stop()
	result, err = w.watch(ctx)
	if s.finish(err != nil) && (result.Stop == sandbox.Cancelled || result.Stop == sandbox.Exited || result.Stop == sandbox.Crashed) {
		result.Stop, result.Detail = sandbox.OutputLimit, ""
	}
	return result, err
}
