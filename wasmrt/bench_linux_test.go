package wasmrt_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

// compiled is spec as the judge runs it: with the bytecode that one compilation left.
func compiled(tb testing.TB, runner sandbox.Runner, spec sandbox.Spec) sandbox.Spec {
	compile := spec
	compile.Args, compile.Collect = []string{spec.Args[0], "--compile", spec.Args[1], spec.Args[1]}, []string{"*.bytecode"}
	spec.Files = append(spec.Files, expect(tb, runner, compile, "").Files...)
	return spec
}

// cpuTime is that of this process and of the worker, with the kernel's share.
func cpuTime(runner *wasmrt.Runner) (total time.Duration) {
	for _, pid := range []int{os.Getpid(), runner.Worker().Pid} {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
		for _, path := range threads {
			var used time.Duration
			text, _ := os.ReadFile(path)
			_, _ = fmt.Sscan(string(text), &used)
			total += used
		}
	}
	return total
}

func BenchmarkShortTest(b *testing.B) {
	for _, spec := range []sandbox.Spec{
		python("a, b = map(int, input().split())\nprint(a + b)"),
		node(`const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);` + "\nconsole.log(a + b);"),
	} {
		b.Run(spec.Args[0], func(b *testing.B) {
			runner := wasmtest.Runner(b)
			spec := compiled(b, runner, spec)
			spec.Stdin = sandbox.Text("1 2\n")
			var guest float64
			before := cpuTime(runner)
			for b.Loop() {
				guest += float64(expect(b, runner, spec, "3\n").CPU)
			}
			b.ReportMetric(guest/float64(b.N), "guest-ns/op")
			b.ReportMetric(float64(cpuTime(runner)-before)/float64(b.N), "cpu-ns/op")
		})
	}
}

func BenchmarkWarmStart(b *testing.B) {
	expect(b, wasmtest.Runner(b), python("print(1)"), "1\n")
	for b.Loop() {
		runner, err := wasmrt.New(wasmtest.Options())
		if err != nil {
			b.Fatal(err)
		}
		expect(b, runner, python("print(1)"), "1\n")
		runner.Close()
	}
}
