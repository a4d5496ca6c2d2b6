// Package lint asks ruff about the style of Python source. Its findings are advice: nothing that judges reads them.
package lint

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/glossary"
)

const (
	// MaxFileBytes is the size past which a file is not checked.
	MaxFileBytes = 128 << 10
	// maxFindings is how many of a file's findings are kept.
	maxFindings = 100
	// batchFiles and batchBytes bound one run of ruff, most of whose cost is starting it.
	batchFiles, batchBytes = 100, 256 << 10
)

// ErrNotInstalled is the error of Check on a machine without ruff.
var ErrNotInstalled = errors.New("ruff is not installed, or is not on PATH")

// A Linter is safe for concurrent use.
type Linter struct {
	Glossary *glossary.Glossary
	// Native gives the native sandbox, or says why there is none.
	Native func() (sandbox.Runner, error)
}

// Check gives each file's findings, in order of place and with their reasons in lang. A syntax error is none,
// and a file that is too large, or that ruff cannot finish, has none.
func (l Linter) Check(ctx context.Context, files []api.File, lang string) ([][]api.LintFinding, error) {
	ruff, err := exec.LookPath("ruff")
	if err != nil {
		return nil, ErrNotInstalled
	}
	c := checking{Linter: l, ruff: ruff, files: files, lang: lang, found: make([][]api.LintFinding, len(files))}
	if c.runner, err = l.Native(); err != nil {
		c.runner = direct{}
	}
	var batch []int
	size := 0
	for i, file := range files {
		if len(file.Content) <= MaxFileBytes {
			batch, size = append(batch, i), size+len(file.Content)
		}
		if len(batch) == batchFiles || size > batchBytes || len(batch) > 0 && i == len(files)-1 {
			if err := c.check(ctx, batch); err != nil {
				return nil, err
			}
			batch, size = nil, 0
		}
	}
	return c.found, nil
}

// A checking is one call of Check.
type checking struct {
	Linter
	ruff   string
	runner sandbox.Runner
	files  []api.File
	lang   string
	found  [][]api.LintFinding
}

// check halves a batch that fails, so that a file which ruff cannot finish costs no other its findings.
func (c checking) check(ctx context.Context, batch []int) error {
	var report, complaint bytes.Buffer
	spec := c.spec(batch)
	spec.Stdout, spec.Stderr = &report, &complaint
	result, err := c.runner.Run(ctx, spec)
	switch {
	case err != nil || ctx.Err() != nil:
		return cmp.Or(ctx.Err(), err)
	case result.Stop == sandbox.Exited && result.ExitCode != 0 && report.Len() == 0 && !strings.Contains(complaint.String(), "panic"):
		return fmt.Errorf("%s does not work: %.300s", c.ruff, strings.TrimSpace(complaint.String()))
	case !result.Succeeded() && len(batch) > 1:
		return errors.Join(c.check(ctx, batch[:len(batch)/2]), c.check(ctx, batch[len(batch)/2:]))
	}
	c.read(report.Bytes())
	return nil
}

// spec names the files by number, so that no name can be an option or a file of ruff's settings.
func (c checking) spec(batch []int) sandbox.Spec {
	spec := sandbox.Spec{
		Args: []string{
			c.ruff, "check", "--isolated", "--no-cache", "--no-fix", "--exit-zero", "--output-format=json-lines",
			"--preview", // which the rules about spaces need
			"--target-version=py313", "--select=" + strings.Join(c.Glossary.Rules(), ","),
		},
		Env:    []string{"RAYON_NUM_THREADS=1"},
		Limits: sandbox.Limits{CPU: 2 * time.Second, Wall: 10 * time.Second, Memory: 512 << 20, Output: 8 << 20, Disk: 1 << 20, Processes: 32},
	}
	for _, i := range batch {
		name := strconv.Itoa(i) + ".py"
		spec.Args = append(spec.Args, name)
		spec.Files = append(spec.Files, sandbox.File{Name: name, Content: sandbox.Text(c.files[i].Content)})
	}
	return spec
}

// read takes what there is of a report, which comes in order of place. The limit on output may have cut its last line.
func (c checking) read(report []byte) {
	for line := range bytes.Lines(report) {
		var said struct {
			Code, Filename, Message string
			Location                struct{ Row, Column int }
		}
		if json.Unmarshal(line, &said) != nil {
			continue
		}
		i, err := strconv.Atoi(strings.TrimSuffix(path.Base(strings.ReplaceAll(said.Filename, `\`, "/")), ".py"))
		if err != nil || i < 0 || i >= len(c.files) || len(c.found[i]) == maxFindings || !slices.Contains(c.Glossary.Rules(), said.Code) {
			continue
		}
		card, _ := c.Glossary.Find(said.Code, c.lang)
		c.found[i] = append(c.found[i], api.LintFinding{
			File: c.files[i].Name, Line: said.Location.Row, Column: said.Location.Column, Code: said.Code,
			Message: fmt.Sprintf("%.200s", said.Message), Title: card.Title, Reason: card.Summary,
		})
	}
}
