package lint

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

// direct starts ruff on a machine that has no native sandbox. ruff only parses what it is given, and runs none of it.
// It gets an empty environment and a folder of its own, and its time and output are bounded.
type direct struct{}

func (direct) Run(ctx context.Context, spec sandbox.Spec) (sandbox.Result, error) {
	dir, err := os.MkdirTemp("", "tryout-lint-")
	if err != nil {
		return sandbox.Result{}, err
	}
	defer os.RemoveAll(dir)
	for _, file := range spec.Files {
		content, err := file.Content.ReadAll()
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, file.Name), content, 0o600)
		}
		if err != nil {
			return sandbox.Result{}, err
		}
	}
	ctx, stop := context.WithTimeout(ctx, spec.Limits.Wall)
	defer stop()
	ruff := exec.CommandContext(ctx, spec.Args[0], spec.Args[1:]...)
	ruff.Dir, ruff.Env, ruff.WaitDelay = dir, spec.Env, time.Second
	ruff.Stdout, ruff.Stderr = &bounded{spec.Stdout, spec.Limits.Output, stop}, &bounded{spec.Stderr, spec.Limits.Output, stop}
	err = ruff.Run()
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil || failed && !exit.Exited():
		return sandbox.Result{Stop: sandbox.Crashed}, nil
	case failed:
		return sandbox.Result{Stop: sandbox.Exited, ExitCode: exit.ExitCode()}, nil
	}
	return sandbox.Result{Stop: sandbox.Exited}, err
}

// A bounded writer ends the program that fills it.
type bounded struct {
	to   io.Writer
	room int64
	stop func()
}

func (b *bounded) Write(data []byte) (int, error) {
	if b.room -= int64(len(data)); b.room < 0 {
		b.stop()
		return len(data), nil
	}
	return b.to.Write(data)
}
