package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"sync/atomic"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/judge/harness"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
)

// A grading is one job with everything compiled that its tests need.
type grading struct {
	settings Settings
	job      Job
	problem  *problems.Problem // the job's, less the tests that are left out

	language language.Language
	program  *language.Program // nil for an answer
	harness  *harness.Harness

	checker    check.Checker
	interactor *check.Interactor
	// checking is the time that checks have taken. It counts against the job's budget, as a caller may bring the checker.
	checking atomic.Int64

	opinions
}

func (j *Judge) prepare(ctx context.Context, job Job) (*grading, error) {
	p := job.Problem
	if len(p.Tests) == 0 {
		return nil, errors.New("the problem has no tests")
	}
	g := &grading{settings: j.settings, job: job, problem: p}
	if job.VisibleOnly {
		g.problem = visiblePart(p)
	}
	if job.Timing != nil {
		g.settings.Threads = 1 // tests that share a core's caches slow each other down
	}
	var err error
	if p.Kind != problems.SubmitAnswer {
		if g.language, err = j.builder.Catalog().Find(job.Language); err != nil {
			return nil, err
		}
		if g.program, err = j.builder.Build(ctx, solutionSource(g.language, job)); err != nil {
			return nil, err
		}
		if g.harness, err = harness.New(ctx, j.builder, g.program, p); err != nil {
			return nil, err
		}
	}
	if loop := job.loop(); loop != nil {
		if err := g.harness.Repeat(ctx, j.builder, *loop); err != nil {
			return nil, err
		}
	}
	if p.Checker != nil {
		if g.checker, err = j.Checker(ctx, *p.Checker); err != nil {
			return nil, fmt.Errorf("checker: %w", err)
		}
	}
	if p.Kind == problems.Interactive && p.Interactor != nil {
		if g.interactor, err = check.CompileInteractor(ctx, j.builder, j.timed(*p.Interactor)); err != nil {
			return nil, fmt.Errorf("interactor: %w", err)
		}
	}
	return g, nil
}

// Checker compiles a problem's checker as the judge would use it.
func (j *Judge) Checker(ctx context.Context, source problems.Program) (check.Checker, error) {
	return check.Compile(ctx, j.builder, j.timed(source))
}

func (j *Judge) timed(source problems.Program) problems.Program {
	source.Time = cmp.Or(source.Time, j.settings.CheckerTime)
	return source
}

// visiblePart has no groups or scripts, since they speak of tests that it leaves out.
func visiblePart(p *problems.Problem) *problems.Problem {
	part := *p
	part.Tests, part.Groups, part.Scoring = nil, nil, problems.Scoring{}
	for _, test := range p.Tests {
		if test.Visible {
			test.Group, test.Points = "", nil
			part.Tests = append(part.Tests, test)
		}
	}
	return &part
}

// solutionSource joins the student's files and the problem's.
func solutionSource(l language.Language, job Job) language.Source {
	p, files := job.Problem, l.Named(job.Files)
	entry, _ := l.Entry(files) // Check has made sure of one
	entry = cmp.Or(job.Entry, entry)
	var supplied []sandbox.File
	var driver string
	for _, file := range p.Supplied {
		if file.Language != "" && file.Language != l.ID {
			continue
		}
		supplied = append(supplied, file.File)
		if file.Driver && l.IsSource(file.Name) {
			driver = file.Name
		}
	}

	// The student's code takes the name by which the problem imports it, and is never replaced by a supplied file.
	name := entry
	switch {
	case l.IsSource(p.SolutionName):
		name = p.SolutionName
	case indexOf(supplied, entry) >= 0 || (driver != "" && l.Guest != ""):
		name = "solution" + path.Ext(entry)
	}
	if indexOf(files, name) < 0 {
		files[indexOf(files, entry)].Name = name
	}
	return language.Source{
		Language: l.ID, Files: language.Overlay(files, supplied...), Entry: cmp.Or(driver, name), Engine: p.Engine,
		Flags: job.Command.Flags, Only: job.Command.Sources,
	}
}

func indexOf(files []sandbox.File, name string) int {
	return slices.IndexFunc(files, func(file sandbox.File) bool { return file.Name == name })
}
