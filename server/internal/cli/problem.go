package cli

import (
	"context"
	"io"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/grading"
)

func newGrader(j *judge.Judge, task config.Task, language string) *grading.Grader {
	return &grading.Grader{Judge: j, Language: language, Course: task.Course()}
}

// openProblem loads a problem as a Grader does, and prints its warnings.
func openProblem(ctx context.Context, j *judge.Judge, path string) (*problems.Problem, io.Closer, error) {
	task, err := (&grading.Grader{Judge: j}).Open(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	warn(task.Problem.Warnings...)
	return task.Problem, task, nil
}
