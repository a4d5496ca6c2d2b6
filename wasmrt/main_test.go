package wasmrt_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

func TestMain(m *testing.M) { wasmtest.Main(m) }

func program(guest, file, source string) sandbox.Spec {
	return sandbox.Spec{
		Args:   []string{guest, file},
		Files:  []sandbox.File{{Name: file, Content: sandbox.Text(source)}},
		Limits: sandbox.Limits{CPU: 20 * time.Second, Wall: 2 * time.Minute, Memory: 256 << 20, Output: 10 << 20, Disk: 8 << 20, Processes: 1},
	}
}

func python(source string) sandbox.Spec { return program("python", "main.py", source) }

func node(source string) sandbox.Spec { return program("node", "main.js", source) }

// run returns the result with both streams together.
func run(tb testing.TB, runner sandbox.Runner, spec sandbox.Spec) (sandbox.Result, string) {
	tb.Helper()
	var output strings.Builder
	spec.Stdout, spec.Stderr = &output, &output
	result, err := runner.Run(tb.Context(), spec)
	if err != nil {
		tb.Fatal(err)
	}
	return result, output.String()
}

func expect(tb testing.TB, runner sandbox.Runner, spec sandbox.Spec, want string) sandbox.Result {
	tb.Helper()
	result, output := run(tb, runner, spec)
	if !result.Succeeded() || output != want {
		tb.Fatalf("got %+v with output\n%s\nwant success with\n%s", result, output, want)
	}
	return result
}
