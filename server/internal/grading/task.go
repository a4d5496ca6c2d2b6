package grading

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/gradecache"
)

// A Grader judges solutions on disk.
type Grader struct {
	Judge *judge.Judge
	// Language is empty to go by each file's extension.
	Language string
	Course   formats.Course
	// Cache is nil for none.
	Cache *gradecache.Cache
	// Notice, if set, tells a waiting person what takes so long.
	Notice func(string)
}

// A Task is a loaded problem, for any number of solutions. Close it when they are judged.
type Task struct {
	Problem *problems.Problem
	io.Closer
	grader *Grader
}

// Open loads a problem, and derives its time limit if it stores none.
func (g *Grader) Open(ctx context.Context, path string) (*Task, error) {
	p, closer, err := g.Course.Open(path)
	if err != nil {
		return nil, err
	}
	if p, err = g.Calibrate(ctx, p); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), closer.Close())
	}
	return &Task{p, closer, g}, nil
}

// Calibrate is the judge's, which for a contest's problem can take minutes.
func (g *Grader) Calibrate(ctx context.Context, p *problems.Problem) (*problems.Problem, error) {
	if g.Notice != nil {
		notice := p.ID + " stores no time limit, so its accepted solutions are being timed; `tryout import` keeps the result"
		defer time.AfterFunc(2*time.Second, func() { g.Notice(notice) }).Stop()
	}
	return g.Judge.Calibrate(ctx, p)
}

// Job is what judges a solution against the task. The judge has checked it.
func (t *Task) Job(s Solution) (job judge.Job, err error) {
	g := t.grader
	if t.Problem.Kind == problems.SubmitAnswer {
		job.Answer, err = fileContent(s.Path)
	} else {
		job, err = Program(g.Judge.Builder().Catalog(), g.Language, s.Path)
		if err == nil {
			job.Files[0].Content, err = decoded(job.Files[0].Content, g.Course.Encoding)
		}
	}
	if err != nil {
		return job, err
	}
	if job.Problem, err = g.Course.ForSolutionIn(filepath.Dir(s.Path), t.Problem); err != nil {
		return job, err
	}
	// Solutions that were handed in to one folder must not see each other.
	if (!s.Assigned || s.ownFolder) && job.Answer == nil {
		if job.Problem, err = supply(g.Course, job.Problem, filepath.Dir(s.Path), companions(s.Path, job.Problem.Tests)); err != nil {
			return job, err
		}
	}
	if err := g.Judge.Check(job); err != nil {
		return job, fmt.Errorf("%s: %w", s.Path, err)
	}
	return job, nil
}

// supply adds files of dir to the problem, since data files may be larger than source is allowed to be.
func supply(course formats.Course, original *problems.Problem, dir string, names []string) (*problems.Problem, error) {
	p := *original
	p.Supplied = slices.Clone(p.Supplied)
	for _, name := range names {
		if name == p.SolutionName || slices.ContainsFunc(p.Supplied, func(s problems.Supplied) bool { return s.Name == name }) {
			continue
		}
		content, err := fileContent(filepath.Join(dir, name))
		if err == nil && code.MatchString(name) {
			content, err = decoded(content, course.Encoding)
		}
		if err != nil {
			return nil, err
		}
		p.Supplied = append(p.Supplied, problems.Supplied{File: sandbox.File{Name: name, Content: content}})
	}
	return &p, nil
}
