package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

type configCommand struct {
	Output string `env:"-" enum:"text,json" default:"text" help:"text or json."`

	config.Caching
	config.Records
	config.Explaining
	config.Comparing
	config.Hinting
	config.Judging
	config.Server
	config.Worker
}

// Validate is called by the command line's parser.
func (c configCommand) Validate() error {
	return cmp.Or(c.Comparing.Validate(), c.Judging.Validate(), c.Server.Validate(),
		c.Worker.Validate())
}

func (c configCommand) Run(ctx *kong.Context, files *config.Files) error {
	settings := files.Settings(ctx)
	if c.Output == "json" {
		return json.NewEncoder(os.Stdout).Encode(settings)
	}
	style := terminal.StyleFor(os.Stdout)
	rows := [][]string{style.Heading("Setting", "Value", "From")}
	for _, s := range settings {
		source := terminal.Plain(s.Source)
		if source == "default" {
			source = style.Faint(source)
		}
		rows = append(rows, []string{s.Key, terminal.Plain(cmp.Or(s.Value, "-")), source})
	}
	fmt.Print(terminal.Table(rows))
	for _, note := range files.Idle {
		fmt.Println(terminal.Plain(note))
	}
	return nil
}
