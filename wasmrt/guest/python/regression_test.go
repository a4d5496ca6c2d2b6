//go:build regression

package python_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/guest/python"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

// expectations is testdata/regression/expected.toml.
type expectations struct {
	Modules []string
	// Fail gives, for each reason, the tests that fail, as "module Class.method".
	Fail map[string][]string
}

func ofModule(byReason map[string][]string, module string) []string {
	var names []string
	for _, tests := range byReason {
		for _, test := range tests {
			if name, ok := strings.CutPrefix(test, module+" "); ok {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

// TestCPython runs CPython's own tests in the guest. Exactly those that are listed must fail.
func TestCPython(t *testing.T) {
	var expected expectations
	text, err := os.ReadFile("testdata/regression/expected.toml")
	if err == nil {
		err = toml.Unmarshal(text, &expected)
	}
	if err != nil {
		t.Fatal(err)
	}
	files := append(cpythonTests(t), filesIn(t, "testdata/regression")...)
	runner := wasmtest.Runner(t)
	for _, module := range expected.Modules {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			program := spec(files...)
			program.Args = []string{"python", "driver.py", module}
			program.Collect = []string{"report.txt"}
			program.Limits.Memory, program.Limits.Disk, program.Limits.Wall = 1<<30, 1<<30, 20*time.Minute
			got := run(t, runner, program)
			details := got.stderr[max(0, len(got.stderr)-30_000):]
			if len(got.Files) == 0 {
				t.Fatalf("%s with %d, %s\n%s", got.Stop, got.ExitCode, got.Detail, details)
			}
			report, _ := got.Files[0].Content.ReadAll() // held in memory
			fields := strings.Fields(string(report))
			t.Logf("ran %s, skipped %s", fields[0], fields[1])
			if want := ofModule(expected.Fail, module); fields[0] == "0" || !slices.Equal(fields[2:], want) {
				t.Errorf("failed %q, expected %q\n%s", fields[2:], want, details)
			}
		})
	}
}

func cpythonTests(t *testing.T) []sandbox.File {
	native, err := python.Native(t.Context(), t.Output())
	if err != nil {
		t.Fatal(err)
	}
	var files []sandbox.File
	for _, file := range filesIn(t, filepath.Join(filepath.Dir(native), "Lib", "test")) {
		if file.Name = "test/" + file.Name; !strings.Contains(file.Name, "__pycache__") {
			files = append(files, file)
		}
	}
	return files
}
