package native

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox"
)

const sumSource = `#include <stdio.h>
int main() { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b); }`

// reportCPU reports the CPU time of this process and all that it has collected, from now to the benchmark's end.
func reportCPU(b *testing.B) func() {
	used := func() (total time.Duration) {
		for _, who := range []int{unix.RUSAGE_SELF, unix.RUSAGE_CHILDREN} {
			var usage unix.Rusage
			_ = unix.Getrusage(who, &usage)
			total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		}
		return total
	}
	before := used()
	return func() { b.ReportMetric(float64((used()-before).Microseconds())/float64(b.N), "cpu-µs/op") }
}

// BenchmarkRun times one test of a compiled program, beside a bare vfork and exec of it.
func BenchmarkRun(b *testing.B) {
	compiler := newRunner(b, Options{})
	spec := compile(b, compiler, "gcc", "sum.c", sumSource).Spec()
	spec.Stdin = sandbox.Text("1 2\n")
	for _, cgroups := range []Cgroups{CgroupsAuto, CgroupsOff} {
		b.Run(fmt.Sprint("cgroups ", cgroups), func(b *testing.B) {
			defer reportCPU(b)()
			r := newRunner(b, Options{Cgroups: cgroups})
			defer r.Close()
			for b.Loop() {
				wantOutput(b, r, spec, "3\n")
			}
		})
	}
	b.Run("no sandbox", func(b *testing.B) {
		path := filepath.Join(b.TempDir(), "sum")
		content, _ := spec.Files[0].Content.ReadAll()
		if err := os.WriteFile(path, content, 0o700); err != nil {
			b.Fatal(err)
		}
		defer reportCPU(b)()
		for b.Loop() {
			process, err := os.StartProcess(path, []string{path}, &os.ProcAttr{Env: []string{}})
			if err != nil {
				b.Fatal(err)
			}
			_, _ = process.Wait()
		}
	})
}
