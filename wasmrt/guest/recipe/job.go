package recipe

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	heartbeat = 30 * time.Second
	tailLines = 30
)

// A Job is a stage being built.
type Job struct {
	Out     string // the folder to fill, which is kept
	Scratch string // holds the stage's Files, and is removed afterwards

	name  string
	cache *Cache
	needs map[*Stage]string
	log   *os.File
}

// Dir is the folder of one of the stage's Needs. It must not be changed.
func (j *Job) Dir(need *Stage) string {
	return j.needs[need]
}

// Run runs a command in dir. Its output goes to the stage's log, whose end is quoted if it fails.
func (j *Job) Run(ctx context.Context, dir string, args ...string) error {
	return j.RunEnv(ctx, dir, nil, args...)
}

// RunEnv is Run with more variables, as NAME=value.
func (j *Job) RunEnv(ctx context.Context, dir string, env []string, args ...string) error {
	_, _ = fmt.Fprintln(j.log, "$", strings.Join(env, " "), strings.Join(args, " "))
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, j.log, j.log
	cmd.Env = append(buildEnv(), env...)
	killTreeOnCancel(cmd)
	done := make(chan error)
	go func() { done <- cmd.Run() }()
	program, start := filepath.Base(args[0]), time.Now()
	for {
		select {
		case <-time.After(heartbeat):
			j.cache.progress.Printf("%s: %s has run for %s", j.name, program, time.Since(start).Round(time.Second))
		case err := <-done:
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				return fmt.Errorf("%s: %w\n%s\nthe whole log is %s", program, err, j.logTail(), j.log.Name())
			}
			return nil
		}
	}
}

// buildEnv leaves out what would change a build without changing its hash.
func buildEnv() []string {
	var env []string
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		isFlags := strings.HasSuffix(name, "FLAGS") && name != "GOFLAGS"
		if !isFlags && !strings.HasPrefix(name, "PYTHON") && !strings.HasPrefix(name, "MAKE") {
			env = append(env, variable)
		}
	}
	return env
}

func (j *Job) logTail() string {
	text, err := os.ReadFile(j.log.Name())
	if err != nil {
		return err.Error()
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}
