package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

type gradeCommand struct {
	Path     string `arg:"" help:"A solution, or a folder of them."`
	Problem  string `env:"-" placeholder:"PATH" help:"The problem's folder or ZIP (default: the tests beside each solution)."`
	Language string `short:"l" env:"-" help:"The language, if a file's extension does not say."`
	Output   string `enum:"text,json" default:"text" help:"text, or json for one Verdict a line."`

	config.Judging
}

func (c gradeCommand) Run(ctx context.Context) error {
	return withEngines(c.Judging, func(e *engines.Engines) error {
		solutions, err := c.solutions(e.Judge)
		if err != nil {
			return err
		}
		var given *problems.Problem
		if c.Problem != "" {
			p, closer, err := openProblem(ctx, e.Judge, c.Problem)
			if err != nil {
				return err
			}
			defer closer.Close()
			given = p
		}
		var worst exitCode
		for _, path := range solutions {
			v, err := c.grade(ctx, e.Judge, path, given)
			if err == nil {
				err = c.print(path, v, len(solutions) == 1)
			}
			switch {
			case err != nil:
				complain(err)
				worst = exitUnable
			case v.Status == verdict.SystemError || v.Status == verdict.Cancelled:
				worst = exitUnable
			case !v.Status.Passed():
				worst = max(worst, exitFailed)
			}
			if ctx.Err() != nil {
				break
			}
		}
		return worst
	})
}

func (c gradeCommand) solutions(j *judge.Judge) ([]string, error) {
	var found []string
	err := filepath.WalkDir(c.Path, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != c.Path && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		}
		if _, source := j.Builder().Catalog().ForFile(path); !entry.IsDir() && (source || path == c.Path) {
			found = append(found, path)
		}
		return nil
	})
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%s holds no source files", c.Path)
	}
	return found, err
}

func (c gradeCommand) grade(ctx context.Context, j *judge.Judge, path string, p *problems.Problem) (v verdict.Verdict, err error) {
	if p == nil {
		beside, err := formats.TestsBeside(path)
		if err != nil {
			return v, err
		}
		own, closer, err := openProblem(ctx, j, beside)
		if err != nil {
			return v, err
		}
		defer closer.Close()
		p = own
	}
	var job judge.Job
	if p.Kind == problems.SubmitAnswer {
		job.Answer, err = fileContent(path)
	} else {
		job, err = programJob(j.Builder().Catalog(), c.Language, path)
	}
	if err != nil {
		return v, err
	}
	job.Problem = p
	if err := j.Check(job); err != nil {
		return v, fmt.Errorf("%s: %w", path, err)
	}
	progress := terminal.NewProgress(os.Stderr, len(p.Tests))
	defer progress.Clear()
	job.Observer.Case = func(verdict.Case) { progress.Step(path) }
	return j.Run(ctx, job), nil
}

func (c gradeCommand) print(path string, v verdict.Verdict, alone bool) error {
	if c.Output == "json" {
		return json.NewEncoder(os.Stdout).Encode(struct {
			File string `json:"file"`
			verdict.Verdict
		}{path, v})
	}
	style := terminal.StyleFor(os.Stdout)
	if alone {
		fmt.Print(style.Cases(v), style.FirstFailure(v))
	}
	fmt.Println(style.Summary(path, v))
	return nil
}
