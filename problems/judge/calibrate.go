package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// Calibrate returns p with the time limit that its Calibration derives from its accepted solutions,
// or p itself if it has none to derive.
func (j *Judge) Calibrate(ctx context.Context, p *problems.Problem) (*problems.Problem, error) {
	return j.CalibrateVia(ctx, j.Run, p)
}

// A RunFunc is a Judge's Run, or a way to one.
type RunFunc func(context.Context, Job) verdict.Verdict

// CalibrateVia is Calibrate with the solutions judged by run.
func (j *Judge) CalibrateVia(ctx context.Context, run RunFunc, p *problems.Problem) (*problems.Problem, error) {
	if p.Calibration == nil || p.Limits.Time > 0 {
		return p, nil
	}
	calibrated := *p
	calibrated.Calibration, calibrated.Limits.Time = nil, j.settings.Ceiling.Time

	var slowest time.Duration
	var reasons []error
	for _, solution := range p.Solutions {
		if !slices.Equal(solution.Label.Allowed, []verdict.Status{verdict.Accepted}) {
			continue
		}
		took, err := j.nativeTime(ctx, run, calibrated, solution)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			reasons = append(reasons, fmt.Errorf("%s: %w", solution.Path, err))
		}
		slowest = max(slowest, took)
	}
	if slowest == 0 {
		advice := errors.New("the problem has no time limit, and no accepted solution here to derive one from: add either")
		return nil, errors.Join(append([]error{advice}, reasons...)...)
	}
	step := max(p.Calibration.Resolution, time.Millisecond)
	calibrated.Limits.Time = (time.Duration(float64(slowest)*p.Calibration.Multiplier) + step - 1).Truncate(step)
	return &calibrated, nil
}

// nativeTime is the CPU time of a solution's slowest test, as the host runs it.
func (j *Judge) nativeTime(ctx context.Context, run RunFunc, p problems.Problem, solution problems.Solution) (time.Duration, error) {
	l, err := j.builder.Catalog().Find(solution.Language)
	if err != nil {
		return 0, err
	}
	engines := []verdict.Engine{verdict.Native, verdict.Wasm}
	if l.Guest == "" {
		engines = engines[:1]
	}
	var v verdict.Verdict
	for _, p.Engine = range engines {
		v = run(ctx, Job{Language: solution.Language, Files: solution.Files, Problem: new(p)})
		if v.Passed == v.Total && v.Total > 0 || v.Status == verdict.Partial {
			took := max(v.TimeMS*float64(time.Millisecond), 1)
			if p.Engine == verdict.Wasm {
				took /= l.GuestFactor
			}
			return max(time.Duration(took), 1), nil
		}
	}
	if v.Status == verdict.SystemError && v.Message != "" {
		return 0, errors.New(v.Message)
	}
	return 0, fmt.Errorf("it gets %s", v.Status)
}
