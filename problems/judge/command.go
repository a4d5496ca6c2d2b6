package judge

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// A Command is for a caller who brings the test and drives the program as from a shell.
// It has no effect on a free run.
type Command struct {
	// Flags go to the compiler, after the language's own.
	Flags []string
	// Sources, if there are any, are the only files to compile.
	Sources []string
	Args    []string
	// Wall, when set, replaces the wall-clock backstop.
	Wall        time.Duration
	MergeStderr bool
	// Unchecked makes any output right, so that a program that ends well is OK.
	Unchecked bool
	// Raw asks for each Case's Raw.
	Raw bool
}

// MaxWall is the longest Wall that a Command may have.
func (s Settings) MaxWall() time.Duration {
	return backstop(s.Ceiling.Time)
}

func (j *Judge) checkCommand(l language.Language, c Command) error {
	if err := l.CheckFlags(c.Flags); err != nil {
		return refuse(InvalidCommand, "%v", err)
	}
	if slices.ContainsFunc(c.Args, func(arg string) bool { return strings.ContainsRune(arg, 0) }) {
		return refuse(InvalidCommand, "an argument cannot hold a zero byte")
	}
	if c.Wall < 0 || c.Wall > j.settings.MaxWall() {
		return refuse(InvalidLimits, "the wall-clock limit may be at most %s", seconds(j.settings.MaxWall()))
	}
	return nil
}

// rawOutput is bounded by the run's limit of output.
type rawOutput struct {
	stdout, stderr bytes.Buffer
}

func (c Command) apply(spec sandbox.Spec, l language.Language, r *run) sandbox.Spec {
	spec.Args = slices.Concat(spec.Args, c.Args)
	if c.Raw {
		r.raw = new(rawOutput)
		spec.Stdout, spec.Stderr = io.MultiWriter(spec.Stdout, &r.raw.stdout), io.MultiWriter(spec.Stderr, &r.raw.stderr)
	}
	if c.MergeStderr {
		spec.Stderr, spec.SameOutput = spec.Stdout, true
		// Node never holds output back, and the guest does unless it is on a terminal.
		spec.Terminal = spec.Terminal || l.ID == language.JavaScript
	}
	return spec
}

// signalBase is what an exit code adds to the signal of a crash.
const signalBase = 128

func (r *run) rawReport() *verdict.Raw {
	if r.raw == nil {
		return nil
	}
	raw := &verdict.Raw{Stdout: r.raw.stdout.Bytes(), Stderr: r.raw.stderr.Bytes(), WallMS: milliseconds(r.Wall)}
	if crashed := r.Stop == sandbox.Crashed || r.Stop == sandbox.StackOverflow; crashed && r.ExitCode > signalBase && r.ExitCode < 2*signalBase {
		raw.Signal = r.ExitCode - signalBase
	}
	return raw
}
