package javascript_test

import (
	"strings"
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

func file(name, content string) sandbox.File {
	return sandbox.File{Name: name, Content: sandbox.Text(content)}
}

// program runs the first of its files.
func program(files ...sandbox.File) sandbox.Spec {
	return sandbox.Spec{
		Args: []string{"node", files[0].Name}, Files: files,
		Limits: sandbox.Limits{
			CPU: 30 * time.Second, Wall: 2 * time.Minute, Memory: 256 << 20, Output: 64 << 20, Disk: 16 << 20, Processes: 1,
		},
	}
}

func script(code string) sandbox.Spec { return program(file("main.js", code)) }

func run(tb testing.TB, runner sandbox.Runner, spec sandbox.Spec) outcome {
	tb.Helper()
	var stdout, stderr strings.Builder
	spec.Stdout, spec.Stderr = &stdout, &stderr
	result, err := runner.Run(tb.Context(), spec)
	if err != nil {
		tb.Fatal(err)
	}
	return outcome{result, stdout.String(), stderr.String()}
}
