package judge

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/judge/harness"
	"github.com/tryout-judge/tryout/problems/judge/recording"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// An outcome is one test judged on one engine, or the one that stands of several.
type outcome struct {
	verdict.Case
	credit float64
	points *float64

	stop  sandbox.Stop
	lacks string
	spent time.Duration // CPU time on every engine that was tried
	// awaited is the interactor's CPU time.
	awaited time.Duration
	// scaled says that the time limit was multiplied, and that it mattered.
	scaled bool
	// doubted marks a failure in WebAssembly that the host has not been asked about.
	doubted bool
	// disputed says that the engines disagreed, and heavy that only the host was up to the test.
	disputed, heavy bool
}

func failure(err error) outcome {
	return outcome{Case: verdict.Case{Status: verdict.SystemError, Message: err.Error()}}
}

// A program that reaches the wall-clock backstop with this share of it in CPU time was not asleep but
// starved by a busy machine or kept waiting by its interactor. It gets another try, long enough to use up
// its CPU time at that rate.
const starvedRatio = 25

func starved(stop sandbox.Stop, cpu time.Duration, limits sandbox.Limits) bool {
	return stop == sandbox.WallLimit && cpu*starvedRatio > limits.Wall
}

// attempt judges a test on one engine, with its time limit multiplied by factor.
func (g *grading) attempt(ctx context.Context, test problems.Test, engine verdict.Engine, factor float64, idle idleFunc) outcome {
	limits := g.limits(test, factor)
	o := g.attemptWithin(ctx, test, &run{engine: engine, limits: limits}, idle)
	if starved(o.stop, o.spent+o.awaited, limits) {
		limits.Wall = max(limits.Wall, limits.CPU*starvedRatio)
		o = g.attemptWithin(ctx, test, &run{engine: engine, limits: limits}, idle)
	}
	o.scaled = factor > 1 && (o.Status == verdict.TimeLimitExceeded || float64(o.spent)*factor > float64(limits.CPU))
	return o
}

// glimpseTime is how long a program that timed out runs again, only to show what it prints.
const glimpseTime = 500 * time.Millisecond

// hostDecides judges a test with no guest to ask. An interpreter that is killed takes its buffered output with it,
// and running unbuffered from the start would slow down every program that prints much.
func (g *grading) hostDecides(ctx context.Context, test problems.Test, idle idleFunc) outcome {
	o := g.attempt(ctx, test, verdict.Native, 1, idle)
	if o.Status != verdict.TimeLimitExceeded || o.Stdout != "" || g.language.ID != language.Python || g.interactor != nil || g.job.Timing != nil {
		return o
	}
	r := &run{engine: verdict.Native, limits: g.limits(test, 1), unbuffered: true}
	r.limits.CPU = min(r.limits.CPU, glimpseTime)
	r.limits.Wall = backstop(r.limits.CPU)
	glimpse := g.attemptWithin(ctx, test, r, idle)
	o.Stdout, o.Truncated, o.spent = glimpse.Stdout, o.Truncated || glimpse.Truncated, o.spent+glimpse.spent
	return o
}

func (g *grading) limits(test problems.Test, factor float64) sandbox.Limits {
	limits := g.settings.testLimits(test, g.problem.Limits, g.job.Limits)
	rate := g.problem.Rates[g.language.ID]
	limits.CPU = time.Duration(float64(limits.CPU) * cmp.Or(rate.Time, 1) * factor)
	if loop := g.job.loop(); loop != nil {
		limits.CPU += 2 * loop.Time // with room to warm up
	}
	limits.Wall = cmp.Or(time.Duration(float64(g.job.Command.Wall)*factor), backstop(limits.CPU))
	limits.Memory = int64(float64(limits.Memory) * cmp.Or(rate.Memory, 1))
	if g.problem.OutputFile != "" {
		limits.Disk = max(limits.Disk, limits.Output)
	}
	return limits
}

func (g *grading) attemptWithin(ctx context.Context, test problems.Test, r *run, idle idleFunc) outcome {
	idle(false)
	call, err := g.harness.Call(test)
	if err != nil {
		return failure(err)
	}
	call.Spec.Limits, call.Spec.Stderr, call.Spec.Terminal = r.limits, &r.stderr, r.unbuffered
	g.record(test, &call)
	var o outcome
	if g.interactor != nil {
		o = g.interact(ctx, test, call, r)
	} else {
		call.Spec.Idle = idle
		o = g.runBatch(ctx, test, call, r)
	}
	if !o.Status.Passed() && o.Status != verdict.SystemError {
		r.blameMemory(g.language, &o.Case)
	}
	if g.job.Timing != nil && o.Status != verdict.SystemError {
		r.measure(g.job.loop(), &o.Case)
	}
	o.Drawing = recording.Drawing(r.Files)
	o.stop, o.lacks, o.spent = r.Stop, r.Lacks, r.CPU
	return o
}

var globCharacter = regexp.MustCompile(`[*?\[]`)

// runBatch gives the program its whole input, and then checks its whole output.
func (g *grading) runBatch(ctx context.Context, test problems.Test, call harness.Call, r *run) outcome {
	var printed spool
	defer printed.close()
	spec := call.Spec
	spec.Stdout = io.MultiWriter(&r.stdout, &printed)
	if name := g.problem.InputFile; name != "" {
		spec.Files, spec.Stdin = append(spec.Files, sandbox.File{Name: name, Content: spec.Stdin}), nil
	}
	written := g.problem.OutputFile
	if written != "" && !call.Reports() {
		spec.Collect = append(spec.Collect, globCharacter.ReplaceAllString(written, `\$0`))
	}
	var err error
	if r.Result, err = call.Program.Run(ctx, r.engine, g.job.Command.apply(spec, g.language, r)); err != nil {
		return failure(err)
	}

	o := outcome{Case: r.report(g.language)}
	switch {
	case o.Status != verdict.OK || g.job.Timing != nil || g.job.Command.Unchecked:
		return o
	case call.Reports():
		o.Status, o.Message = call.Report(r.Files)
		return o
	case written == "":
		output, err := printed.content()
		if err != nil {
			return failure(err)
		}
		return g.check(ctx, test, output, o)
	}
	i := indexOf(r.Files, written)
	if i < 0 {
		o.Status, o.Message = verdict.WrongAnswer, fmt.Sprintf("The program did not write the file %s.", written)
		return o
	}
	o.Stdout = excerpt(r.Files[i].Content, &o.Case)
	return g.check(ctx, test, r.Files[i].Content, o)
}

// judgeAnswer judges an answer that was handed in without a program.
func (g *grading) judgeAnswer(ctx context.Context, test problems.Test) outcome {
	var o outcome
	o.Stdout = excerpt(g.job.Answer, &o.Case)
	return g.check(ctx, test, g.job.Answer, o)
}

// check completes the outcome of a program that ended well.
func (g *grading) check(ctx context.Context, test problems.Test, output *sandbox.Blob, o outcome) outcome {
	g.job.Observer.Checking(test, output)
	compare := g.problem.CompareFor(test)
	checker, byProgram := g.checker, check.UsesProgram(g.problem, compare)
	if !byProgram {
		var err error
		if checker, err = check.Comparison(compare); err != nil {
			return failure(err)
		}
	}
	start := time.Now()
	judgement, err := checker.Check(ctx, check.Attempt{Input: test.Input, Output: output, Expected: test.Expected, Flags: compare.Flags})
	g.checking.Add(int64(time.Since(start)))
	o.apply(judgement, err)
	// A comparison's message quotes the expected output, so only a checker's can be feedback.
	o.Feedback = err == nil && byProgram && g.problem.ShowFeedback
	return o
}

func (o *outcome) apply(judgement check.Judgement, err error) {
	o.JudgeMessage = judgement.JudgeMessage
	if err != nil {
		o.Status, o.Message = verdict.SystemError, err.Error()
		return
	}
	o.Status, o.Message, o.credit, o.points = judgement.Status(), judgement.Message, judgement.Credit, judgement.Points
}
