package judge

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge/harness"
	"github.com/tryout-judge/tryout/problems/judge/recording"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/pylib"
)

// Tracing makes a job a record of one Python run. The tracer ends a program that goes on past the
// trace's limits, and the status is then OK, since there is nothing to compare.
type Tracing struct {
	// Test names a visible test of the job's problem. Empty means the first.
	Test string
}

// The codes of refusals to trace.
const (
	NotTraceable = "not_traceable"
	TestNotFound = "test_not_found"
)

// tracingTime is the CPU time after which the tracer gives up, with a second to notice.
const tracingTime = 6 * time.Second

func withTracingTime(limits sandbox.Limits) sandbox.Limits {
	limits.CPU += tracingTime
	limits.Wall = backstop(limits.CPU)
	return limits
}

func (j *Judge) checkTrace(job Job) error {
	if job.Trace == nil {
		return nil
	}
	l, err := j.builder.Catalog().Find(job.Language)
	if err != nil || l.ID != language.Python || job.Problem != nil && job.Problem.Kind == problems.SubmitAnswer {
		return refuse(NotTraceable, "only Python programs can be stepped through")
	}
	if job.Problem != nil && job.tracedTest() < 0 {
		var names []string
		for _, test := range visiblePart(job.Problem).Tests {
			names = append(names, test.Name)
		}
		// A hidden test gets the same answer as one that does not exist.
		return refuse(TestNotFound, "no such visible test to step through: the problem has %q", names[:min(len(names), 10)])
	}
	return nil
}

func (j Job) tracedTest() int {
	return slices.IndexFunc(j.Problem.Tests, func(test problems.Test) bool {
		return test.Visible && (j.Trace.Test == "" || j.Trace.Test == test.Name)
	})
}

func (j Job) traceIn(files []sandbox.File) *verdict.Trace {
	if j.Trace == nil {
		return nil
	}
	return recording.Trace(files)
}

// traceTest runs one test under the tracer.
func (j *Judge) traceTest(ctx context.Context, job Job) verdict.Verdict {
	var v verdict.Verdict
	err := onCore(ctx, job.Cores, func(idle idleFunc) error {
		job.Observer.Compiling()
		g, err := j.prepare(ctx, job)
		if err != nil {
			return err
		}
		job.Observer.Running(1)
		test := job.Problem.Tests[job.tracedTest()]
		r := &run{engine: g.program.Engines()[0], limits: withTracingTime(g.limits(test, 1))}
		o := g.attemptWithin(ctx, test, r, idle)
		if r.engine == verdict.Wasm && (o.lacks != "" || o.stop == sandbox.StackOverflow) {
			if _, g.noHost = g.program.Host(ctx); g.noHost == nil {
				r = &run{engine: verdict.Native, limits: r.limits}
				o = g.attemptWithin(ctx, test, r, idle)
			}
		}
		trace := recording.Trace(r.Files)
		if trace.Truncated && r.Succeeded() {
			o.Status, o.Message = verdict.OK, ""
		}
		v = soleVerdict(describe(test, g.explainLack(o).Case), g.program, trace)
		return ctx.Err()
	})
	if err != nil {
		return unjudged(ctx, err)
	}
	job.Observer.Case(v.Cases[0])
	return v
}

// record has a visible test's run leave its drawing, and its trace if the job asks for one.
func (g *grading) record(test problems.Test, call *harness.Call) {
	if test.Visible && g.program.MayDraw() {
		call.Spec.Collect = append(call.Spec.Collect, pylib.DrawingFile)
	}
	if g.job.Trace == nil {
		return
	}
	// A trace shows the source that it passes through, and the problem's own is not the student's to read.
	untraced := []string{test.Suite}
	for _, file := range g.problem.Supplied {
		untraced = append(untraced, file.Name)
	}
	call.Program = call.Program.Traced()
	call.Spec.Env = append(call.Spec.Env, pylib.Untraced+"="+strings.Join(untraced, "\n"))
	call.Spec.Collect = append(call.Spec.Collect, pylib.TraceFile)
}
