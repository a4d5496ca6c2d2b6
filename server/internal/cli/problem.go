package cli

import (
	"os"

	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

func newGrader(j *judge.Judge, task config.Task, language string) *grading.Grader {
	g := &grading.Grader{Judge: j, Language: language, Course: task.Course()}
	if terminal.Is(os.Stderr) {
		g.Notice = func(notice string) { say("note", notice) }
	}
	return g
}

func findSolutions(g *grading.Grader, path, problem string) ([]grading.Solution, error) {
	solutions, warnings, err := grading.Find(g.Judge.Builder().Catalog(), path, problem)
	warn(warnings...)
	return solutions, err
}

// findProblems gives path itself if it holds none, since opening it gives the best account of what is wrong.
func findProblems(path string) []string {
	if paths, err := formats.Find(path); err == nil && len(paths) > 0 {
		return paths
	}
	return []string{path}
}
