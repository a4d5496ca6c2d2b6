package cli

import (
	"os"

	"github.com/alecthomas/kong"

	"github.com/tryout-judge/tryout/server/internal/completion"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c completionCommand) Run(ctx *kong.Context) error {
	return completion.Script(os.Stdout, ctx.Model, c.Shell)
}
