package conformance

import (
	"embed"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

//go:embed testdata
var sources embed.FS

// A Program holds every scenario in one language. Its first argument chooses one.
type Program struct {
	Args  []string
	Files []sandbox.File
	// Skip gives, by a scenario's name, the reason why this system cannot run it.
	Skip map[string]string
}

// Python is the scenarios for the named interpreter, which may be followed by its options.
func Python(interpreter ...string) Program {
	return Program{Args: slices.Concat(interpreter, []string{"scenarios.py"}), Files: source("scenarios.py")}
}

// JavaScript is the scenarios for the named interpreter.
func JavaScript(interpreter string) Program {
	return Program{Args: []string{interpreter, "scenarios.js"}, Files: source("scenarios.js")}
}

// C compiles the scenarios with gcc, in the runner.
func C(t testing.TB, runner sandbox.Runner) Program {
	t.Helper()
	return Compile(t, runner, "gcc", source("scenarios.c")[0])
}

// Compile builds one source file with gcc or a compiler like it, in the runner.
func Compile(t testing.TB, runner sandbox.Runner, compiler string, file sandbox.File) Program {
	t.Helper()
	var log strings.Builder
	spec := Program{Args: []string{compiler, "-O1", "-pthread", "-o", "main", file.Name}, Files: []sandbox.File{file}}.Spec()
	spec.Collect, spec.Stderr = []string{"main"}, &log
	// An emulated machine is this slow.
	spec.Limits.CPU, spec.Limits.Wall, spec.Limits.Memory = 10*time.Minute, 10*time.Minute, 1024*mebibyte
	result, err := runner.Run(t.Context(), spec)
	if err != nil || !result.Succeeded() {
		t.Fatalf("compiling %s: %v, %s %s\n%s", file.Name, err, result.Stop, result.Detail, &log)
	}
	return Program{Args: []string{"./main"}, Files: result.Files}
}

// Spec runs the program with more arguments, under limits that no well-behaved scenario meets.
func (p Program) Spec(args ...string) sandbox.Spec {
	return sandbox.Spec{
		Args:  slices.Concat(p.Args, args),
		Files: slices.Clone(p.Files),
		Limits: sandbox.Limits{
			CPU: time.Minute, Wall: 2 * time.Minute, Memory: 128 * mebibyte, Output: 16 * mebibyte, Disk: 8 * mebibyte, Processes: 32,
		},
	}
}

func source(name string) []sandbox.File {
	content, err := sandbox.FromFS(sources, "testdata/"+name)
	if err != nil {
		panic(err)
	}
	return []sandbox.File{{Name: name, Content: content}}
}
