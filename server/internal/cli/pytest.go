package cli

import (
	"fmt"

	"github.com/tryout-judge/tryout/server/internal/pytest"
)

type pytestCommand struct {
	Dir string `arg:"" optional:"" default:"." help:"The project's top folder."`
}

func (c pytestCommand) Run() error {
	loaded, err := pytest.Install(c.Dir)
	if err != nil {
		return err
	}
	fmt.Printf("Wrote %s.py.\n", pytest.Module)
	if !loaded {
		fmt.Printf("Add %q to pytest_plugins in your conftest.py.\n", pytest.Module)
	}
	fmt.Println("Run `pytest --grader-mode`, or set grader_mode = true among pytest's options.")
	return nil
}
