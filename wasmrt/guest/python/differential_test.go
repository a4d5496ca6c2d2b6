package python_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/tools/txtar"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/guest/python"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

const differentialInput = "3 4\nсловом 世界\nlast line"

// Each program of testdata/same is a script, or an archive of files with a main.py.
// It must print and exit as it does natively, whether or not it was compiled ahead.
func TestSameAsNative(t *testing.T) {
	native, err := python.Native(t.Context(), t.Output())
	if err != nil {
		t.Fatal(err)
	}
	runner := wasmtest.Runner(t)
	programs, _ := filepath.Glob("testdata/same/*")
	if len(programs) == 0 {
		t.Fatal("no programs")
	}
	for _, program := range programs {
		t.Run(filepath.Base(program), func(t *testing.T) {
			t.Parallel()
			dir := unpack(t, program)
			guest := spec(filesIn(t, dir)...)
			guest.Args, guest.Stdin = append(guest.Args, "one", "два"), sandbox.Text(differentialInput)
			want := runNatively(t, native, dir, guest.Args[1:])
			if want.stdout == "" {
				t.Fatalf("the program printed nothing to compare:\n%s", want.stderr)
			}
			expectSame(t, "from source", run(t, runner, guest), want)

			compiled := compile(t, runner, guest)
			if !compiled.Succeeded() || len(compiled.Files) == 0 {
				t.Fatalf("--compile left no bytecode: %+v", compiled)
			}
			guest.Files = append(guest.Files, compiled.Files...)
			expectSame(t, "from bytecode", run(t, runner, guest), want)
		})
	}
}

func unpack(t *testing.T, program string) string {
	content, err := os.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	archive := &txtar.Archive{Files: []txtar.File{{Name: "main.py", Data: content}}}
	if filepath.Ext(program) == ".txtar" {
		archive = txtar.Parse(content)
	}
	tree, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func runNatively(t *testing.T, native, dir string, args []string) outcome {
	input := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(input, []byte(differentialInput), 0o600); err != nil {
		t.Fatal(err)
	}
	stdin, err := os.Open(input)
	if err != nil {
		t.Fatal(err)
	}
	defer stdin.Close()
	var stdout, stderr bytes.Buffer
	// Without optimisation, the native Python needs more than the usual stack to reach its own limits.
	command := append([]string{"-c", `ulimit -s 131072; exec "$0" -B -X utf8 "$@"`, native}, args...)
	cmd := exec.CommandContext(t.Context(), "sh", command...)
	cmd.Dir, cmd.Env = dir, []string{"PYTHONHASHSEED=0", "TZ=UTC"}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	// The guest names the program's files without their folder.
	paths := strings.NewReplacer(dir+"/", "", filepath.Join(filepath.Dir(native), "Lib"), "/usr/lib/python3.13")
	return outcome{
		Result: sandbox.Result{Stop: sandbox.Exited, ExitCode: cmd.ProcessState.ExitCode()},
		stdout: paths.Replace(stdout.String()), stderr: paths.Replace(stderr.String()),
	}
}

func expectSame(t *testing.T, how string, got, want outcome) {
	t.Helper()
	if got.Stop != want.Stop || got.ExitCode != want.ExitCode || got.Lacks != "" {
		t.Errorf("%s: %s with %d, lacking %q; natively %d", how, got.Stop, got.ExitCode, got.Lacks, want.ExitCode)
	}
	if d := diff.Diff("native", []byte(want.stdout+want.stderr), "guest", []byte(got.stdout+got.stderr)); d != nil {
		t.Errorf("%s:\n%s", how, d)
	} else if got.stdout != want.stdout {
		t.Errorf("%s: output went to the wrong stream", how)
	}
}
