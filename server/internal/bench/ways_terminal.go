package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing/fstest"

	"github.com/tryout-judge/tryout/server/internal/ai/aitest"
)

// inTerminal runs a command in a folder that has the job as main.py, problem/ and contenders/.
func inTerminal(shows, command string) way {
	return way{"terminal", func(l *lab, j job) (func() error, error) {
		files := fstest.MapFS{"main.py": {Data: []byte(j.Code)}, "contenders/main.py": {Data: []byte(j.Code)}}
		for _, rival := range j.Solutions {
			files["contenders/"+rival.Name+".py"] = &fstest.MapFile{Data: []byte(rival.Code)}
		}
		for name, file := range j.problem() {
			files["problem/"+name] = file
		}
		_, consentErr := l.once("consent", 0, func() (string, error) { return "given", l.tryout(l.dir, "consent", "") })
		dir := filepath.Join(l.dir, "job")
		err := errors.Join(consentErr, os.RemoveAll(dir), os.CopyFS(dir, files))
		return func() error { return l.tryout(dir, command, sized(shows, j.size)) }, err
	}}
}

var insightsInTerminal = way{"terminal", func(l *lab, j job) (func() error, error) {
	dir, err := l.once("history", j.size, func() (string, error) {
		dir := filepath.Join(l.dir, fmt.Sprint("course-", j.size))
		return dir, errors.Join(os.CopyFS(dir, courseFiles(j.size, 1)), l.tryout(dir, "grade . --history", ""))
	})
	return func() error { return l.tryout(dir, "insights", sized("Tasks solved: {n} of {n}", j.size)) }, err
}}

// tryout fails unless a command's output matches. Some jobs fail on purpose, so it may exit with 1.
// Consent to the stand-in is kept in the lab's folder, and not among the user's own.
func (l *lab) tryout(dir, command, shows string) error {
	binary, err := filepath.Abs(l.Binary)
	if err != nil {
		return err
	}
	process := exec.CommandContext(l.ctx, binary, strings.Fields(command)...)
	process.Dir, process.Stdin = dir, strings.NewReader("y\n")
	process.Env = append(os.Environ(), "XDG_CONFIG_HOME="+l.dir, "TRYOUT_AI_BASE_URL="+l.modelURL+"/hints", "TRYOUT_AI_MODEL="+aitest.Model)
	output, err := process.CombinedOutput()
	if process.ProcessState.ExitCode() == 1 {
		err = nil
	}
	// The end is searched first, since the search is timed too.
	end := output[max(len(output)-4000, 0):]
	if pattern := regexp.MustCompile("(?s)" + shows); err != nil || !pattern.Match(end) && !pattern.Match(output) {
		return errors.Join(err, fmt.Errorf("`tryout %s` should show %q, and ends:\n%s", command, shows, bytes.TrimSpace(end)))
	}
	return nil
}

func sized(text string, size int) string { return strings.ReplaceAll(text, "{n}", fmt.Sprint(size)) }
