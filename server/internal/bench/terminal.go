package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
)

// systemPython is named by its path, since the one on PATH is often a version manager's slower script.
const systemPython = "/usr/bin/python3"

// terminal times whole `tryout grade` commands against unconfined processes run in turn, as stepik-grader runs them.
func (b bench) terminal(ctx context.Context) error {
	const taskTests, courseTasks, courseTests = 20, 400, 8
	dir, err := os.MkdirTemp("", "tryout-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	task, course := filepath.Join(dir, "task"), filepath.Join(dir, "course")
	if err := os.CopyFS(task, courseFiles(1, taskTests)); err != nil {
		return err
	}
	if err := os.CopyFS(course, courseFiles(courseTasks, courseTests)); err != nil {
		return err
	}

	took, err := medians(11, 0, b.grade(ctx, filepath.Join(task, "0", "task.py")), func() (err error) {
		for i := 0; i < taskTests && err == nil; i++ {
			err = exec.CommandContext(ctx, systemPython, "-c", "").Run()
		}
		return err
	})
	if err != nil {
		return err
	}
	row{"`tryout grade`, a task of 20 tests", ms(took[0]), "20 bare Python starts: " + ms(took[1]), times(took[1], took[0]), "1×"}.print()

	took, err = medians(1, 0, b.grade(ctx, course), func() error { return runNatively(ctx, course, courseTasks, courseTests) })
	if err == nil {
		row{"`tryout grade`, 400 tasks of 8 tests", ms(took[0]), "a process for each test: " + ms(took[1]), times(took[1], took[0]), "5×"}.print()
	}
	return err
}

// courseFiles gives each task a different source, so that no cache answers it.
func courseFiles(tasks, tests int) fstest.MapFS {
	files := fstest.MapFS{}
	for task := range tasks {
		files[fmt.Sprintf("%d/task.py", task)] = &fstest.MapFile{Data: fmt.Appendf(nil, "print(sum(map(int, input().split())) + %d)\n", task)}
		for test := 1; test <= tests; test++ {
			files[fmt.Sprintf("%d/tests/%d", task, test)] = &fstest.MapFile{Data: fmt.Appendf(nil, "%d 7\n", test)}
			files[fmt.Sprintf("%d/tests/%d.clue", task, test)] = &fstest.MapFile{Data: fmt.Appendf(nil, "%d\n", test+7+task)}
		}
	}
	return files
}

// grade fails unless every solution passes.
func (b bench) grade(ctx context.Context, path string) func() error {
	return func() error {
		if output, err := exec.CommandContext(ctx, b.Binary, "grade", path, "--no-cache").CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %.1000s", err, output)
		}
		return nil
	}
}

func runNatively(ctx context.Context, course string, tasks, tests int) error {
	for task := range tasks {
		for test := 1; test <= tests; test++ {
			python := exec.CommandContext(ctx, systemPython, filepath.Join(course, fmt.Sprint(task), "task.py"))
			python.Stdin = strings.NewReader(fmt.Sprintf("%d 7\n", test))
			if _, err := python.Output(); err != nil {
				return err
			}
		}
	}
	return nil
}
