package cli

import (
	"fmt"

	"github.com/tryout-judge/tryout/problems/formats"
)

type newCommand struct {
	Folder   string `arg:"" help:"The new problem's folder, whose name is its ID."`
	Template string `env:"-" default:"plain" help:"plain, checker, interactive, function or unittest."`
}

func (c newCommand) Run() error {
	if err := formats.Scaffold(c.Folder, c.Template); err != nil {
		return err
	}
	fmt.Printf("Created %s. Change its statement, tests and solutions, then check it with:\n  tryout verify %[1]s\n", c.Folder)
	return nil
}
