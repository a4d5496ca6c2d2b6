package javascript_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

func BenchmarkPrograms(b *testing.B) {
	const readline = `const rl = require("readline").createInterface({ input: process.stdin }); let sum = 0;`
	const sumOfLines = readline + `rl.on("line", (line) => { sum += +line }).on("close", () => console.log(sum))`
	million := strings.Repeat("123456\n", 1_000_000)
	runner := wasmtest.Runner(b)
	for _, test := range []struct{ name, code, stdin string }{
		{"empty", "", ""},
		{"short", `const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number); console.log(a + b)`, "1 2\n"},
		{"short readline", sumOfLines, "1\n2\n"},
		{"short module", `import fs from "fs"; console.log(fs.readFileSync(0, "utf8").split(" "))`, "1 2\n"},
		{"read lines", sumOfLines, million},
		{"await lines", readline + `(async () => { for await (const line of rl) sum += +line; console.log(sum) })()`, million},
		{"split lines", `console.log(require("fs").readFileSync(0, "utf8").split("\n").map(Number).length)`, million},
		{"print lines", `for (let i = 0; i < 1e6; i++) console.log(i, "x")`, ""},
		{"calls", `const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2); fib(30)`, ""},
		{"sieve", `const n = 2e6, s = new Array(n).fill(true); for (let i = 2; i < n; i++) if (s[i]) for (let j = i * i; j < n; j += i) s[j] = false`, ""},
		{"arithmetic", `let x = 1, y = 0.5; for (let i = 0; i < 2e6; i++) { x = x * 48271 % 2147483647; if (x < 1e9) y += x / 3 }`, ""},
		{"objects", `const m = new Map(); for (let i = 0; i < 3e5; i++) m.set("k" + i, { i }); [...m.values()].sort((a, b) => a.i * 7919 % 1e4 - b.i * 7919 % 1e4)`, ""},
		{"queue", `const q = Array.from({ length: 1e5 }, (_, i) => i); for (let i = 0; i < 1e5; i++) q.push(q.shift())`, ""},
	} {
		b.Run(test.name, func(b *testing.B) {
			spec := script(test.code)
			spec.Stdin = sandbox.Text(test.stdin)
			var cpu time.Duration
			var got outcome
			for b.Loop() {
				if got = run(b, runner, spec); !got.Succeeded() {
					b.Fatal(got.Stop, got.stderr)
				}
				cpu += got.CPU
			}
			b.ReportMetric(float64(cpu.Microseconds())/float64(b.N), "cpu-µs/op")
			b.ReportMetric(float64(got.Memory>>10), "KiB")
		})
	}
}
