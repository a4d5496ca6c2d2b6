// Package compare ranks solutions of one problem by their speed. It only hands jobs to a judge,
// so it works the same on one in this process and through a queue.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// The bounds of Options.
const (
	MaxRepeats = 1000
	MaxNumber  = 1_000_000
)

// Options say how to measure and rank.
type Options struct {
	// Micro times calls within one process, on the first MicroTests tests, in place of whole runs.
	Micro      bool
	MicroTests int
	// Repeats is the number of whole runs of each test, and Number that of calls in a round.
	Repeats, Number int
	// Similar and MuchSlower are the ratios past which a solution is SLOWER and MUCH_SLOWER.
	Similar, MuchSlower float64
	// Budget, when set, bounds the CPU time of the whole comparison.
	Budget time.Duration
	// Progress, when set, hears of each step.
	Progress func(done, total int)
}

// Defaults are stepik-grader's.
func Defaults() Options {
	return Options{MicroTests: 5, Repeats: 15, Number: 1000, Similar: 1.15, MuchSlower: 1.5}
}

// Validate says what is wrong with options that a user chose.
func (o Options) Validate() error {
	switch {
	case o.Repeats < 1 || o.Repeats > MaxRepeats:
		return fmt.Errorf("repeats must be from 1 to %d", MaxRepeats)
	case o.Number < 1 || o.Number > MaxNumber:
		return fmt.Errorf("number must be from 1 to %d", MaxNumber)
	case o.MicroTests < 1:
		return fmt.Errorf("a microbenchmark needs at least one test, not %d", o.MicroTests)
	case !(1 <= o.Similar && o.Similar <= o.MuchSlower):
		return fmt.Errorf("the threshold of SIMILAR (%g) must be from 1 to that of MUCH_SLOWER (%g)", o.Similar, o.MuchSlower)
	}
	return nil
}

// A Solution is a job that judge.Check accepts, with a language's ID and a Problem that takes programs.
type Solution struct {
	Name string
	Job  judge.Job
	// Reference makes this solution, if it passes, what the others are measured against.
	Reference bool
	// Err, when set, is why there is no such job. The solution is listed as SE.
	Err error
}

// A JudgeFunc is judge.Judge's Run, or a way to it.
type JudgeFunc func(context.Context, judge.Job) verdict.Verdict

// Run judges each solution, and times and ranks those that pass.
// The Verdict's status is AC if all of them were ranked, and else that of the first that failed.
func Run(ctx context.Context, run JudgeFunc, solutions []Solution, options Options) verdict.Verdict {
	c := &contest{Options: options, judge: run}
	for _, solution := range solutions {
		c.entrants = append(c.entrants, &entrant{Solution: solution, placing: verdict.Placing{Name: solution.Name}})
	}
	c.qualify(ctx)
	c.measure(ctx)
	if ctx.Err() != nil {
		return verdict.Unjudged(verdict.Cancelled, "")
	}

	v := verdict.Unjudged(verdict.Accepted, "")
	v.Passed, v.Total = len(c.racing()), len(solutions)
	if i := slices.IndexFunc(c.entrants, (*entrant).failed); i >= 0 {
		v.Status = c.entrants[i].placing.Status
	}
	c.result.Solutions, c.result.MixedEngines = c.placings(), c.mixed()
	v.Comparison = &c.result
	return v
}

// A contest is one comparison under way.
type contest struct {
	Options
	judge       JudgeFunc
	entrants    []*entrant
	spent       time.Duration
	done, total int
	result      verdict.Comparison
}

// An entrant is a solution with what is known of it so far.
type entrant struct {
	Solution
	placing verdict.Placing
	slowest time.Duration // of its whole runs
	samples []float64
	figures verdict.Statistics
}

func (e *entrant) failed() bool { return !e.placing.Status.Passed() }

func (c *contest) racing() []*entrant {
	return slices.DeleteFunc(slices.Clone(c.entrants), (*entrant).failed)
}

// fail takes the entrant out of the race.
func (e *entrant) fail(v verdict.Verdict) {
	e.placing.Status, e.placing.Message = v.Status, v.Message
	if v.Status == verdict.CompileError {
		e.placing.CompileOutput = v.CompileOutput
	}
	if i := slices.IndexFunc(v.Cases, func(c verdict.Case) bool { return !c.Status.Passed() && c.Status != verdict.Skipped }); i >= 0 {
		e.placing.Case = &v.Cases[i]
		e.placing.Case.Score, e.placing.Case.MaxScore = 0, 0
	}
}

// pinned returns the entrant's job on one engine, with the tests that it may run and no rules of scoring.
func (e *entrant) pinned(engine verdict.Engine) judge.Job {
	job, p := e.Job, *e.Job.Problem
	p.Engine, p.Tests, p.Groups, p.Scoring = cmp.Or(engine, p.Engine), nil, nil, problems.Scoring{}
	for _, test := range e.Job.Problem.Tests {
		if test.Visible || !job.VisibleOnly {
			test.Group, test.Points = "", nil
			p.Tests = append(p.Tests, test)
		}
	}
	job.Problem = &p
	return job
}

func (c *contest) step() {
	if c.done++; c.Progress != nil {
		c.Progress(min(c.done, c.total), c.total)
	}
}
