// Package cli is the command line. Each command is a struct of its flags, with a Run method, in a file of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/tryout-judge/tryout/server/internal/completion"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/engines"
)

type commands struct {
	File    config.File      `name:"config" default:"" placeholder:"FILE" help:"A file of settings to trust: a tryout.toml or a pyproject.toml."`
	Version kong.VersionFlag `env:"-" help:"Print the version."`

	Serve  serveCommand  `cmd:"" help:"Serve the playground, the problems and the API."`
	Worker workerCommand `cmd:"" help:"Judge for a server that was started with --nats."`
	Run    runCommand    `cmd:"" help:"Run one program on the terminal's input and output."`
	Grade  gradeCommand  `cmd:"" help:"Judge a solution, or a folder of them."`
	Bench  benchCommand  `cmd:"" help:"Rank the solutions of each task by their speed."`
	Verify verifyCommand `cmd:"" help:"Check that a problem's labelled solutions get the verdicts that their labels promise."`
	New    newCommand    `cmd:"" help:"Write a small working problem to start from."`
	Import importCommand `cmd:"" help:"Convert problems from another system's format into Tryout's."`
	Stepik stepikCommand `cmd:"" help:"Download tasks from Stepik."`
	Doctor doctorCommand `cmd:"" help:"Show what works on this machine, and how to fix what does not."`
	Config configCommand `cmd:"" help:"Show each setting's value, and where it came from."`

	Explain  explainCommand  `cmd:"" help:"Search the cards that explain errors and rules of style."`
	Stats    statsCommand    `cmd:"" help:"Sum up the runs recorded with --stats."`
	Insights insightsCommand `cmd:"" help:"Show recurring mistakes and progress, from the runs recorded with --history."`
	Clear    clearCommand    `cmd:"" help:"Delete the working folder's cache or history."`
	Consent  consentCommand  `cmd:"" help:"Agree to send code to the model that gives AI hints."`
	Pytest   pytestCommand   `cmd:"" help:"Write a plugin that makes each test a pytest item."`

	ExportEmbed exportEmbedCommand `cmd:"" help:"Write static files that run Python and JavaScript snippets on a site with no server."`

	Backup        backupCommand        `cmd:"" help:"Copy a server's data folder, safely while it runs."`
	ResetPassword resetPasswordCommand `cmd:"" help:"Give an account a new password."`

	Completion completionCommand `cmd:"" help:"Print a script that completes commands and flags in a shell."`
}

// An exitCode ends a command that has already said what went wrong.
type exitCode int

// The exit codes beside 0, which means that all is well.
const (
	exitFailed exitCode = 1 // the work was done, and something failed
	exitUnable exitCode = 2 // the work could not be done
)

func (c exitCode) Error() string {
	return fmt.Sprintf("exit code %d", int(c))
}

// Main runs the command in os.Args and returns the exit code. A command's Run may take a context.Context,
// which ends at the first Ctrl+C or SIGTERM.
func Main() int {
	engines.Init()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second signal ends the process

	err := execute(ctx, os.Args[1:])
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		complain(err)
		return int(exitUnable)
	}
	return 0
}

// NewParser describes every command and flag. Commands that take a context get ctx.
func NewParser(ctx context.Context) (*kong.Kong, error) {
	return kong.New(&commands{},
		kong.Name("tryout"),
		kong.Description("A code playground and judge. Every flag is also a TRYOUT_* variable and a key of tryout.toml."),
		kong.DefaultEnvars("TRYOUT"),
		kong.Vars{"version": version()},
		kong.ConfigureHelp(kong.HelpOptions{
			Compact:        true,
			ValueFormatter: func(value *kong.Value) string { return value.Help },
		}),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
}

func execute(ctx context.Context, args []string) error {
	parser, err := NewParser(ctx)
	if err != nil {
		return err
	}
	if completion.Requested(args) {
		return completion.Answer(os.Stdout, parser.Model, args)
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	if args, err = respell(args); err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if err != nil {
		return err
	}
	return command.Run()
}

func version() string {
	build, _ := debug.ReadBuildInfo()
	return "tryout " + build.Main.Version
}

// withEngines calls work with engines that log only what a person at a terminal must know.
func withEngines(settings config.Judging, work func(*engines.Engines) error) error {
	e, err := engines.Open(settings, slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})))
	if err != nil {
		return err
	}
	defer e.Close()
	return work(e)
}
