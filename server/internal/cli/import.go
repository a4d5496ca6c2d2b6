package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/server/internal/grading"
)

type importCommand struct {
	Source string `arg:"" help:"A problem in any format, or a folder or ZIP that holds several."`
	Folder string `arg:"" help:"The folder to write: the problem itself, or a folder in it for each of several."`

	config.Task
	config.Judging
}

// Validate is called by the command line's parser.
func (c importCommand) Validate() error {
	return cmp.Or(c.Task.Validate(), c.Judging.Validate())
}

func (c importCommand) Run(ctx context.Context) error {
	paths := findProblems(c.Source)
	return withEngines(c.Judging, func(e *engines.Engines) error {
		var worst exitCode
		g := newGrader(e.Judge, c.Task, "")
		for _, path := range paths {
			err := convert(ctx, g, path, c.folderFor(path, len(paths)))
			if ctx.Err() != nil {
				return exitUnable
			}
			if err != nil {
				complain(err)
				worst = exitUnable
			}
		}
		return worst
	})
}

// folderFor keeps the place that each of several problems has within the source.
func (c importCommand) folderFor(path string, count int) string {
	place, err := filepath.Rel(c.Source, path)
	if count == 1 || err != nil {
		return c.Folder
	}
	if ext := filepath.Ext(place); strings.EqualFold(ext, ".zip") {
		place = strings.TrimSuffix(place, ext)
	}
	return filepath.Join(c.Folder, place)
}

func convert(ctx context.Context, g *grading.Grader, path, folder string) error {
	p, closer, err := g.Course.Open(path)
	if err != nil {
		return err
	}
	defer closer.Close()
	warn(p.Warnings...)

	note := ""
	switch calibrated, err := g.Calibrate(ctx, p); {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		warn(fmt.Sprintf("%s: %v", path, err))
		note = ", no time limit yet"
	case calibrated != p:
		p, note = calibrated, fmt.Sprintf(", time limit of %v derived from its solutions", calibrated.Limits.Time)
	}
	if err := formats.Write(g.Course.Limited(p), folder); err != nil {
		return err
	}
	fmt.Printf("Wrote %s (tests: %d, solutions: %d%s)\n", folder, len(p.Tests), len(p.Solutions), note)
	return nil
}
