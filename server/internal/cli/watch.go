package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/charmbracelet/x/ansi"

	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

// watch grades until Ctrl+C, and ends as its last round did.
func (c gradeCommand) watch(ctx context.Context, g *grading.Grader) error {
	for {
		solutions, outcome := findSolutions(g, c.Path, c.Problem)
		changes := grading.NewWatch(c.watched(solutions), os.Stdout, os.Stderr)
		if outcome == nil {
			outcome = c.grade(ctx, g, solutions)
		}
		if _, explained := errors.AsType[exitCode](outcome); !explained {
			complain(outcome)
			outcome = exitUnable
		}
		if ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, terminal.StyleFor(os.Stderr).Faint("Watching for changes. Ctrl+C stops."))
		}
		if !changes.Wait(ctx) {
			return outcome
		}
		if terminal.Is(os.Stdout) && c.Output == "text" {
			fmt.Print(ansi.EraseEntireScreen, ansi.CursorHomePosition)
		}
	}
}

func (c gradeCommand) watched(solutions []grading.Solution) []string {
	top := filepath.Clean(c.Path)
	if !isFolder(top) {
		top = filepath.Dir(top)
	}
	places := []string{top}
	for _, s := range solutions {
		if name, err := filepath.Rel(top, s.Tests); s.Err == nil && (err != nil || !filepath.IsLocal(name)) {
			places = append(places, s.Tests)
		}
	}
	return places
}
