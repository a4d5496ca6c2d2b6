package native

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/conformance"
)

const mebibyte = 1 << 20

func TestMain(m *testing.M) {
	Init()
	switch os.Args[0] {
	case hinderedServer:
		serveHindered(os.Args[1])
	case doomedServer:
		serveUntilKilled()
	}
	os.Exit(m.Run())
}

func newRunner(t testing.TB, options Options) *Runner {
	t.Helper()
	r, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
	return r
}

func compile(t testing.TB, r *Runner, compiler, name, source string) conformance.Program {
	t.Helper()
	return conformance.Compile(t, r, compiler, sandbox.File{Name: name, Content: sandbox.Text(source)})
}

func command(args ...string) sandbox.Spec { return conformance.Program{}.Spec(args...) }

func shell(script string) sandbox.Spec { return command("/bin/sh", "-c", script) }

// run returns stdout and stderr together.
func run(t testing.TB, r *Runner, spec sandbox.Spec) (sandbox.Result, string) {
	t.Helper()
	var output strings.Builder
	spec.Stdout, spec.Stderr = &output, &output
	result, err := r.Run(t.Context(), spec)
	if err != nil {
		t.Errorf("%q: %v", spec.Args, err)
	}
	return result, output.String()
}

func wantOutput(t testing.TB, r *Runner, spec sandbox.Spec, want string) sandbox.Result {
	t.Helper()
	result, output := run(t, r, spec)
	if !result.Succeeded() || output != want {
		t.Errorf("%q: %s %s with code %d and output %q, want %q", spec.Args, result.Stop, result.Detail, result.ExitCode, output, want)
	}
	return result
}

// tree makes files that anyone may read and run. Content that starts with "-> " makes a link.
func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if target, isLink := strings.CutPrefix(content, "-> "); err == nil && isLink {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(content), 0o755)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return root
}
