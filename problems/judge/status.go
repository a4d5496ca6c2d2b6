package judge

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// A run is the record of one execution of the student's program.
type run struct {
	sandbox.Result
	engine         verdict.Engine
	limits         sandbox.Limits
	unbuffered     bool
	stdout, stderr language.Excerpt
	raw            *rawOutput
}

// report makes a Case of the facts. Its status is OK if the program ended well.
func (r *run) report(l language.Language) verdict.Case {
	c := verdict.Case{
		Engine:   r.engine,
		TimeMS:   milliseconds(r.CPU),
		MemoryKB: r.Memory >> 10,
		ExitCode: r.ExitCode,
		Stdout:   r.stdout.Text(),
		// The host's interpreters name the student's files by their whole path.
		Stderr:    strings.ReplaceAll(r.stderr.Text(), sandbox.WorkDir+"/", ""),
		Truncated: r.stdout.Cut() || r.stderr.Cut(),
		Raw:       r.rawReport(),
	}
	c.Status, c.Message = r.status()
	if c.Status == verdict.RuntimeError {
		r.blameMemory(l, &c)
	}
	return c
}

// blameMemory makes a failure MLE if the language's runtime said that it ran out of memory.
func (r *run) blameMemory(l language.Language, c *verdict.Case) {
	if l.RanOutOfMemory(&r.stderr) {
		c.Status, c.Message = verdict.MemoryLimitExceeded, r.memoryMessage()
	}
}

func (r *run) status() (verdict.Status, string) {
	switch r.Stop {
	case sandbox.Exited:
		if r.ExitCode == 0 {
			return verdict.OK, ""
		}
		return verdict.RuntimeError, fmt.Sprintf("The program ended with exit code %d.", r.ExitCode)
	case sandbox.Crashed, sandbox.StackOverflow, sandbox.Lacking:
		return verdict.RuntimeError, fmt.Sprintf("The program crashed: %s.", cmp.Or(r.Detail, string(r.Stop)))
	case sandbox.CPULimit:
		return verdict.TimeLimitExceeded, fmt.Sprintf("The program used more than its %s of CPU time.", seconds(r.limits.CPU))
	case sandbox.WallLimit:
		if starved(r.Stop, r.CPU, r.limits) {
			return verdict.TimeLimitExceeded, fmt.Sprintf(
				"The program had not finished after %s, of which it computed for %s: it slept or waited for input, or the machine was busy.",
				seconds(r.limits.Wall), seconds(r.CPU))
		}
		return verdict.TimeLimitExceeded, fmt.Sprintf("The program was still sleeping or waiting for input after %s.", seconds(r.limits.Wall))
	case sandbox.MemoryLimit:
		return verdict.MemoryLimitExceeded, r.memoryMessage()
	case sandbox.OutputLimit:
		return verdict.OutputLimitExceeded, fmt.Sprintf("The program printed more than %s.", mebibytes(r.limits.Output))
	case sandbox.DiskLimit:
		return verdict.OutputLimitExceeded, fmt.Sprintf("The program filled its %s for files, or made too many of them.", mebibytes(r.limits.Disk))
	case sandbox.ProcessLimit:
		return verdict.SandboxViolation, fmt.Sprintf("The program tried to have more than %d processes and threads.", r.limits.Processes)
	case sandbox.Forbidden:
		return verdict.SandboxViolation, fmt.Sprintf("The program tried something that the sandbox forbids: %s.", r.Detail)
	case sandbox.Cancelled:
		return verdict.Cancelled, ""
	}
	return verdict.SystemError, fmt.Sprintf("The runner reported the unknown stop %q.", r.Stop)
}

func (r *run) memoryMessage() string {
	return fmt.Sprintf("The program needed more than its %s of memory.", mebibytes(r.limits.Memory))
}

// lackMessage explains a failure that the host's interpreter would have been asked about, had there been one.
func lackMessage(lacks string, noHost error) string {
	return fmt.Sprintf("The program needs %s, which WebAssembly does not have, and cannot run outside it: %v.", lacks, noHost)
}

func milliseconds(d time.Duration) float64 {
	return float64(d.Round(10*time.Microsecond)) / float64(time.Millisecond)
}

func seconds(d time.Duration) string {
	return fmt.Sprintf("%.4g s", d.Seconds())
}

func mebibytes(bytes int64) string {
	return fmt.Sprintf("%.5g MiB", float64(bytes)/(1<<20))
}
