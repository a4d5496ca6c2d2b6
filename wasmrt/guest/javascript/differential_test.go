package javascript_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

// Each archive in testdata is a work folder. Its files named main* are programs, and stdin is their input.
func TestProgramsBehaveAsOnNode(t *testing.T) {
	version, err := exec.CommandContext(t.Context(), "node", "--version").Output()
	if err != nil || !bytes.HasPrefix(version, []byte("v20.")) {
		t.Skipf("the guest follows Node 20, and this machine has %q (%v)", version, err)
	}
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	runner := wasmtest.Runner(t)
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range archive.Files {
			if !strings.HasPrefix(entry.Name, "main") {
				continue
			}
			t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar")+"/"+entry.Name, func(t *testing.T) {
				t.Parallel()
				spec := specOf(archive, entry.Name)
				got := run(t, runner, spec)
				stdout, exitCode := runOnNode(t, archive, spec.Args)
				if got.stdout != stdout {
					t.Errorf("stdout differs:\n%s", udiff.Unified("node", "guest", stdout, got.stdout))
				}
				if got.Stop != sandbox.Exited || got.ExitCode != exitCode || got.Lacks != "" {
					t.Errorf("%s with %d, lacking %q; Node exited with %d\n%s", got.Stop, got.ExitCode, got.Lacks, exitCode, got.stderr)
				}
				// A slip in a test's program would fail alike on both.
				if failing := strings.Contains(entry.Name, "fails"); failing != (exitCode != 0) {
					t.Errorf("Node exited with %d: only programs named *fails* may fail, and they must\n%s", exitCode, got.stderr)
				}
			})
		}
	}
}

func specOf(archive *txtar.Archive, entry string) sandbox.Spec {
	spec := script("")
	spec.Args, spec.Files = []string{"node", entry, "first", "второй"}, nil
	for _, f := range archive.Files {
		spec.Files = append(spec.Files, file(f.Name, string(f.Data)))
		if f.Name == "stdin" {
			spec.Stdin = sandbox.Bytes(f.Data)
		}
	}
	return spec
}

func runOnNode(t *testing.T, archive *txtar.Archive, args []string) (stdout string, exitCode int) {
	t.Helper()
	dir := t.TempDir()
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	node := exec.CommandContext(t.Context(), args[0], args[1:]...)
	node.Dir, node.Env = dir, []string{"TZ=UTC"}
	if stdin, err := os.Open(filepath.Join(dir, "stdin")); err == nil {
		defer stdin.Close()
		node.Stdin = stdin
	}
	out, err := node.Output()
	if node.ProcessState == nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(out), dir, sandbox.WorkDir), node.ProcessState.ExitCode()
}
