package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/verify"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

type verifyCommand struct {
	Problems []string `arg:"" name:"problem" help:"A problem's folder or ZIP, or a folder that holds several."`
	Output   string   `env:"-" enum:"text,json" default:"text" help:"text, or json for one line a solution."`

	config.Task
	config.Judging
}

// Validate is called by the command line's parser.
func (c verifyCommand) Validate() error {
	return cmp.Or(c.Task.Validate(), c.Judging.Validate())
}

func (c verifyCommand) Run(ctx context.Context) error {
	return withEngines(c.Judging, func(e *engines.Engines) error {
		var worst exitCode
		for _, given := range c.Problems {
			for _, path := range findProblems(given) {
				code, err := c.verify(ctx, e.Judge, path)
				if ctx.Err() != nil {
					return exitUnable
				}
				if err != nil {
					complain(err)
					code = exitUnable
				}
				worst = max(worst, code)
			}
		}
		return worst
	})
}

func (c verifyCommand) verify(ctx context.Context, j *judge.Judge, path string) (exitCode, error) {
	g := newGrader(j, c.Task, "")
	task, err := g.Open(ctx, path)
	if err != nil {
		return exitUnable, err
	}
	defer task.Close()
	p := g.Course.Limited(task.Problem)
	warn(p.Warnings...)

	var code exitCode
	findings := verify.Checker(ctx, j, judge.Job{Problem: p})
	trials := runTrials(ctx, j, p)
	if ctx.Err() != nil {
		return exitUnable, ctx.Err()
	}
	ran := false
	for _, trial := range trials {
		ran = ran || trial.Ran
		if trial.Failed() {
			code = exitFailed
		}
	}
	if !ran {
		findings = append(findings, verify.Finding{Message: "no labelled solution ran, so nothing shows that the tests can be passed"})
	}
	for _, finding := range findings {
		kind := "warning"
		if finding.Fatal {
			kind, code = "error", exitFailed
		}
		say(kind, p.ID+": "+finding.Message)
	}
	if c.Output == "json" {
		return code, printTrialsJSON(p, trials)
	}
	fmt.Print(terminal.StyleFor(os.Stdout).Trials(p, j.Settings().Test, trials))
	return code, nil
}

func runTrials(ctx context.Context, j *judge.Judge, p *problems.Problem) []verify.Trial {
	progress := terminal.NewProgress(os.Stderr, len(p.Solutions)*len(p.Tests))
	defer progress.Clear()
	var trials []verify.Trial
	for i, solution := range p.Solutions {
		progress.Set(i*len(p.Tests), solution.Path)
		observer := judge.Observer{Case: func(verdict.Case) { progress.Step(solution.Path) }}
		trials = append(trials, verify.Solution(ctx, j, judge.Job{Problem: p, Observer: observer}, solution))
	}
	return trials
}

func printTrialsJSON(p *problems.Problem, trials []verify.Trial) error {
	type line struct {
		Problem string          `json:"problem"`
		File    string          `json:"file"`
		Label   string          `json:"label"`
		Status  *verdict.Status `json:"status"`
		Score   *float64        `json:"score"`
		OK      *bool           `json:"ok"`
		Message string          `json:"message,omitempty"`
	}
	for _, trial := range trials {
		l := line{Problem: p.ID, File: trial.Solution.Path, Label: trial.Solution.Label.Name, Message: trial.Fault}
		if trial.Ran {
			l.Status, l.Score, l.OK = &trial.Verdict.Status, &trial.Verdict.Score, new(!trial.Failed())
		}
		if err := json.NewEncoder(os.Stdout).Encode(l); err != nil {
			return err
		}
	}
	return nil
}
