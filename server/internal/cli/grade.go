package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"sync"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/server/internal/gradecache"
	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/history"
	"github.com/tryout-judge/tryout/server/internal/pytest"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

type gradeCommand struct {
	Path     string `arg:"" help:"A solution, or a folder of them."`
	Problem  string `env:"-" placeholder:"PATH" help:"The problem's folder or ZIP (default: the tests beside each solution)."`
	Language string `short:"l" env:"-" help:"The language, if a file's extension does not say."`
	Output   string `env:"-" enum:"text,json,csv,markdown" default:"text" help:"text, json for one Verdict a line, csv or markdown."`
	Verbose  bool   `short:"v" env:"-" xor:"detail" help:"Show every test (default for a file)."`
	Quiet    bool   `short:"q" env:"-" xor:"detail" help:"Show one row for each solution (default for a folder)."`
	Watch    bool   `short:"w" env:"-" help:"Grade again whenever a file changes."`
	List     bool   `env:"-" help:"Run nothing: print each solution with the names of its tests, as JSON."`
	Trace    string `env:"-" placeholder:"TEST" help:"List a Python solution's steps through this test."`

	config.Caching
	config.Records
	config.Explaining
	config.Glossary
	config.Linting
	config.AI
	config.Hinting
	config.Task
	config.Judging
}

// Validate is called by the command line's parser.
func (c gradeCommand) Validate() error {
	return cmp.Or(c.Task.Validate(), c.Judging.Validate(), c.AI.Validate())
}

func (c gradeCommand) Run(ctx context.Context) error {
	return withEngines(c.Judging, func(e *engines.Engines) error {
		g := newGrader(e.Judge, c.Task, c.Language)
		solutions, err := findSolutions(g, c.Path, c.Problem)
		if err != nil {
			return err
		}
		if c.Trace != "" {
			return traceTest(ctx, g, solutions, c.Trace)
		}
		if c.List {
			return pytest.List(os.Stdout, g.Course, solutions)
		}
		if *cmp.Or(c.Cache, new(c.Watch && isFolder(c.Path))) {
			if g.Cache, err = gradecache.Open(project, e.Judge, c.Judging); err != nil {
				g.Cache = nil
				warn("the cache is not used: " + err.Error())
			}
		}
		if c.Watch {
			return c.watch(ctx, g)
		}
		return c.grade(ctx, g, solutions)
	})
}

func (c gradeCommand) grade(ctx context.Context, g *grading.Grader, solutions []grading.Solution) error {
	folder := isFolder(c.Path)
	advice := newAdviser(c.Explaining, c.Glossary)
	if *cmp.Or(c.Lint, new(false)) {
		advice.lint(ctx, g.Judge.Builder(), c.Language, solutions)
	}
	report := terminal.NewReport(os.Stdout, solutions, terminal.ReportOptions{
		Format: c.Output, Folder: folder, Verbose: c.Verbose || !folder && !c.Quiet, Cards: advice.cards, Findings: advice.findings,
	})
	run := history.Run{Mode: 1}
	if folder {
		run.Mode = 2
	}
	var (
		screen     sync.Mutex
		worst      exitCode
		done       int
		complained string
		failures   []grading.Result
	)
	progress := terminal.NewProgress(os.Stderr, len(solutions))
	step := func(s grading.Solution, tests int) {
		screen.Lock()
		defer screen.Unlock()
		if !folder {
			progress.Resize(tests)
			done++
		}
		progress.Set(done, s.Path)
	}
	for r := range g.Grade(ctx, solutions, step) {
		screen.Lock()
		progress.Clear()
		warn(r.Warnings...)
		err := report.Add(r)
		if r.Verdict.Status == verdict.SystemError && (r.Err != nil || folder) && r.Verdict.Message != complained {
			complained = r.Verdict.Message
			complain(errors.New(complained))
		}
		done++
		screen.Unlock()
		if err != nil {
			return err
		}
		worst = max(worst, exitFor(r.Verdict.Status))
		failures = c.noteFailure(failures, r)
		if !r.Cached {
			advice.note(&run, r, c.Records)
		}
	}
	record(c.Records, run)
	defer c.giveHints(ctx, g, advice.glossary, failures)
	defer advice.finish(c.Output, solutions)
	return cmp.Or(report.End(), error(worst))
}

func exitFor(status verdict.Status) exitCode {
	switch {
	case status.Passed():
		return 0
	case status == verdict.SystemError || status == verdict.Cancelled:
		return exitUnable
	}
	return exitFailed
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
