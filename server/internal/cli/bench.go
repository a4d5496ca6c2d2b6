package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tryout-judge/tryout/problems/judge/compare"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/history"
	"github.com/tryout-judge/tryout/server/internal/insights"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

type benchCommand struct {
	Path      string `arg:"" help:"A folder of solutions, or one solution."`
	Micro     bool   `env:"-" help:"Time calls within one Python process, in place of whole runs."`
	Reference string `env:"-" type:"existingfile" placeholder:"FILE" help:"The solution to measure against (default: the fastest)."`
	Problem   string `env:"-" placeholder:"PATH" help:"The problem's folder or ZIP (default: the tests beside each solution)."`
	Language  string `short:"l" env:"-" help:"The language, if a file's extension does not say."`
	Output    string `env:"-" enum:"text,json,csv,markdown" default:"text" help:"text, json for one Verdict a task, csv or markdown."`

	config.Comparing
	config.Records
	config.Task
	config.Judging
}

// Validate is called by the command line's parser.
func (c benchCommand) Validate() error {
	return cmp.Or(c.Comparing.Validate(), c.options().Validate(), c.Task.Validate(), c.Judging.Validate())
}

func (c benchCommand) options() compare.Options {
	return compare.Options{
		Micro: c.Micro, MicroTests: c.MicrobenchMaxCases, Repeats: c.Repeats, Number: c.Number,
		Similar: c.SimilarThreshold, MuchSlower: c.MuchSlowerThreshold,
	}
}

func (c benchCommand) Run(ctx context.Context) error {
	return withEngines(c.Judging, func(e *engines.Engines) error {
		g := newGrader(e.Judge, c.Task, c.Language)
		solutions, err := findSolutions(g, c.Path, c.Problem)
		if err != nil {
			return err
		}
		if c.Reference != "" && !slices.ContainsFunc(solutions, c.isReference) {
			return fmt.Errorf("the reference %s is not among the solutions found in %s", c.Reference, c.Path)
		}
		var worst exitCode
		report, run := terminal.NewRankings(os.Stdout, c.Output, c.Micro), history.Run{Mode: 3}
		if c.Micro {
			run.Mode = 4
		}
		for _, rivals := range byTask(solutions) {
			v, err := c.compare(ctx, g, rivals)
			if ctx.Err() != nil {
				v, err = verdict.Unjudged(verdict.Cancelled, ""), nil
			}
			if err != nil {
				complain(err)
				worst = exitUnable
				continue
			}
			if err := report.Add(rivals[0].Tests, v); err != nil {
				return err
			}
			if worst = max(worst, exitFor(v.Status)); v.Comparison == nil {
				break
			}
			for _, placing := range v.Comparison.Solutions {
				worst, run.Cases = max(worst, exitFor(placing.Status)), append(run.Cases, recorded(placing))
			}
		}
		record(c.Records, run)
		return cmp.Or(report.End(), error(worst))
	})
}

func (c benchCommand) isReference(s grading.Solution) bool {
	path, err := filepath.Abs(s.Path)
	return err == nil && path == c.Reference
}

// byTask groups the solutions that share their tests, in the order found. One without tests stands alone.
func byTask(solutions []grading.Solution) (groups [][]grading.Solution) {
	index := map[string]int{}
	for _, s := range solutions {
		i, seen := index[s.Tests]
		if !seen || s.Err != nil {
			i, groups = len(groups), append(groups, nil)
		}
		index[s.Tests], groups[i] = i, append(groups[i], s)
	}
	return groups
}

func (c benchCommand) compare(ctx context.Context, g *grading.Grader, rivals []grading.Solution) (v verdict.Verdict, err error) {
	if rivals[0].Err != nil {
		return v, rivals[0].Err
	}
	task, err := g.Open(ctx, rivals[0].Tests)
	if err != nil {
		return v, err
	}
	defer task.Close()
	warn(task.Problem.Warnings...)

	var entered []compare.Solution
	for _, s := range rivals {
		job, err := task.Job(s)
		if job.Answer != nil {
			return v, fmt.Errorf("%s takes answers, so there is no program to time", s.Tests)
		}
		if l, unknown := g.Judge.Builder().Catalog().Find(job.Language); unknown == nil {
			job.Language = l.ID
		}
		entered = append(entered, compare.Solution{Name: s.Path, Job: job, Reference: c.isReference(s), Err: err})
	}
	options, progress := c.options(), terminal.NewProgress(os.Stderr, 1)
	defer progress.Clear()
	options.Progress = func(done, total int) {
		progress.Resize(total)
		progress.Set(done, rivals[0].Tests)
	}
	return compare.Run(ctx, g.Judge.Run, entered, options), nil
}

func recorded(p verdict.Placing) history.Case {
	c := history.Case{Task: history.TaskOf(p.Name), Solution: filepath.Base(p.Name), Status: "ERR"}
	if s := p.Statistics; s != nil {
		c.Status, c.TimeMS = string(p.Rank), s.MeanMS*float64(s.Runs)
	}
	if p.Rank == verdict.Slower || p.Rank == verdict.MuchSlower {
		c.Failure = insights.Slow
	}
	return c
}
