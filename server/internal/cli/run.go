package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

type runCommand struct {
	Files    []string `arg:"" name:"file" help:"The program's files, its entry first."`
	Language string   `short:"l" env:"-" help:"The language, if the first file's extension does not say."`

	recordings
	config.Explaining
	config.Glossary
	config.Judging
}

// exitInterrupted is what a shell reports for a program that Ctrl+C ended.
const exitInterrupted exitCode = 130

// Run ends with the program's own exit code, or with 1 if it did not compile or was stopped.
func (c runCommand) Run(ctx context.Context) error {
	return withEngines(c.Judging, func(e *engines.Engines) error {
		job, err := grading.Program(e.Judge.Builder().Catalog(), c.Language, grading.WithModules(c.Files)...)
		if err != nil {
			return err
		}
		if job.Stdin, job.Live, err = programInput(); err != nil {
			return err
		}
		job.Terminal = terminal.Is(os.Stdout)
		streams := map[judge.Stream]*os.File{judge.Stdout: os.Stdout, judge.Stderr: os.Stderr}
		job.Observer.Output = func(stream judge.Stream, data []byte) { _, _ = streams[stream].Write(data) }
		c.prepare(&job)
		if err := e.Judge.Check(job); err != nil {
			return err
		}
		v := e.Judge.Run(ctx, job)
		defer newAdviser(c.Explaining, c.Glossary).explainRun(v)
		return cmp.Or(c.show(v, c.Files[0]), concludeRun(v))
	})
}

func concludeRun(v verdict.Verdict) error {
	fmt.Fprint(os.Stderr, v.CompileOutput)
	switch v.Status {
	case verdict.OK:
		return nil
	case verdict.CompileError:
		return exitFailed
	case verdict.Cancelled:
		return exitInterrupted
	case verdict.SystemError:
		return errors.New(v.Message)
	}
	fmt.Fprintf(os.Stderr, "%s %s\n", terminal.StyleFor(os.Stderr).Status(v.Status), v.Message)
	if code := v.Cases[0].ExitCode; v.Status == verdict.RuntimeError && code > 0 && code < 256 {
		return exitCode(code)
	}
	return exitFailed
}
