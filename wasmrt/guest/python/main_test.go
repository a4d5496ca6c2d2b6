package python_test

import (
	"bytes"
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

func TestMain(m *testing.M) { wasmtest.Main(m) }

type outcome struct {
	sandbox.Result
	stdout, stderr string
}

func spec(files ...sandbox.File) sandbox.Spec {
	return sandbox.Spec{
		Args:  []string{"python", "main.py"},
		Files: files,
		Limits: sandbox.Limits{
			CPU: time.Minute, Wall: 5 * time.Minute, Memory: 256 << 20, Output: 32 << 20, Disk: 64 << 20, Processes: 1,
		},
	}
}

func file(name, content string) sandbox.File {
	return sandbox.File{Name: name, Content: sandbox.Text(content)}
}

func script(code string) sandbox.Spec {
	return spec(file("main.py", code))
}

func run(tb testing.TB, runner sandbox.Runner, spec sandbox.Spec) outcome {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	if spec.Stdout == nil {
		spec.Stdout = &stdout
	}
	spec.Stderr = &stderr
	result, err := runner.Run(tb.Context(), spec)
	if err != nil {
		tb.Fatal(err)
	}
	return outcome{result, stdout.String(), stderr.String()}
}

// compile runs --compile over the Spec's files.
func compile(tb testing.TB, runner sandbox.Runner, spec sandbox.Spec) outcome {
	tb.Helper()
	spec.Args, spec.Collect = []string{"python", "--compile", "main.py"}, []string{"*.bytecode"}
	for _, file := range spec.Files {
		spec.Args = append(spec.Args, file.Name)
	}
	return run(tb, runner, spec)
}

func filesIn(tb testing.TB, dir string) []sandbox.File {
	tb.Helper()
	var files []sandbox.File
	tree := os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(tree, name)
		files = append(files, sandbox.File{Name: name, Content: sandbox.Bytes(content)})
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}
