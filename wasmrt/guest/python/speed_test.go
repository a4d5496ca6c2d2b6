package python_test

import (
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

func benchmark(b *testing.B, runner sandbox.Runner, program sandbox.Spec) {
	program.Files = append(program.Files, compile(b, runner, program).Files...)
	var cpu time.Duration
	for b.Loop() {
		got := run(b, runner, program)
		if !got.Succeeded() {
			b.Fatalf("%+v", got)
		}
		cpu += got.CPU
	}
	b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
}

func BenchmarkShortTest(b *testing.B) {
	program := script("import math, collections\na, b = map(int, input().split())\nprint(a + b)")
	program.Stdin = sandbox.Text("1 2\n")
	benchmark(b, wasmtest.Runner(b), program)
}

func BenchmarkCPUBound(b *testing.B) {
	runner := wasmtest.Runner(b)
	for _, program := range filesIn(b, "testdata/cpu") {
		b.Run(program.Name, func(b *testing.B) {
			program.Name = "main.py"
			benchmark(b, runner, spec(program))
		})
	}
}
