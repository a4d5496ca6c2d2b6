package native

import (
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/conformance"
)

func testVerdicts(t *testing.T, r *Runner, program conformance.Program) {
	type limits = sandbox.Limits
	for _, c := range []struct {
		args   string
		adjust func(*limits)
		want   sandbox.Stop
		detail string
	}{
		{args: "null", want: sandbox.Crashed, detail: "segmentation fault"},
		{args: "past the stack", want: sandbox.Crashed, detail: "segmentation fault"},
		{args: "assert", want: sandbox.Crashed, detail: "aborted"},
		{args: "descend,56", want: sandbox.Exited},
		{args: "descend,100", want: sandbox.StackOverflow, detail: "stack overflow"},
		{args: "large local", want: sandbox.StackOverflow, detail: "stack overflow"},
		{args: "thread overflow", want: sandbox.StackOverflow, detail: "stack overflow"},
		{args: "threads,31", adjust: func(l *limits) { l.Memory = 1024 * mebibyte }, want: sandbox.Exited},
		{args: "threads,4", adjust: func(l *limits) { l.Memory = 1 << 43 }, want: sandbox.Exited},
		{args: "threads in turn,200", adjust: func(l *limits) { l.Processes = 2 }, want: sandbox.Exited},
		{args: "threads in turn,1", adjust: func(l *limits) { l.Processes = 1 }, want: sandbox.ProcessLimit},
		{args: "spinning threads,60", adjust: func(l *limits) { l.CPU = 100 * time.Millisecond }, want: sandbox.CPULimit},
		{args: "uncollected children,60", adjust: func(l *limits) { l.CPU = 100 * time.Millisecond }, want: sandbox.CPULimit},
		{args: "refused allocation,100000000", want: sandbox.MemoryLimit},
		{args: "refused allocation,2000", want: sandbox.MemoryLimit},
		{args: "refused allocation,200", want: sandbox.Exited},
		{args: "brief peak,62", want: sandbox.Exited},
		{args: "brief peak,65", want: sandbox.MemoryLimit},
		{args: "hungry children,20", want: sandbox.MemoryLimit},
		{args: "sharing children,48", want: sandbox.Exited},
		{args: "first thread exits", want: sandbox.MemoryLimit},
		{args: "exec from a thread", want: sandbox.MemoryLimit},
		{args: "unmapped shared memory", want: sandbox.MemoryLimit},
		{args: "socket buffers", want: sandbox.MemoryLimit},
		{args: "empty files", want: sandbox.DiskLimit},
		{args: "hard links", want: sandbox.DiskLimit},
		{args: "stop itself", want: sandbox.Exited},
	} {
		t.Run(c.args, func(t *testing.T) {
			spec := program.Spec(strings.Split(c.args, ",")...)
			spec.Limits.Memory, spec.Collect = 64*mebibyte, []string{"*.out"}
			if c.adjust != nil {
				c.adjust(&spec.Limits)
			}
			got, output := run(t, r, spec)
			if got.Stop != c.want || !strings.HasPrefix(got.Detail, c.detail) || got.Stop == sandbox.Exited && got.ExitCode != 0 {
				t.Errorf("got %+v, want %s %s\n%s", got, c.want, c.detail, output)
			}
		})
	}
	t.Run("division by zero", func(t *testing.T) {
		if runtime.GOARCH != "amd64" {
			t.Skip("this processor divides by zero without a fault")
		}
		if got, _ := run(t, r, program.Spec("divide", "1")); !strings.HasPrefix(got.Detail, "division by zero") || got.ExitCode != 136 {
			t.Errorf("got %+v", got)
		}
	})
	t.Run("output before a crash", func(t *testing.T) {
		if _, output := run(t, r, program.Spec("null")); output != "so far\n" {
			t.Errorf("output = %q", output)
		}
	})
	t.Run("small program", func(t *testing.T) {
		if got := wantOutput(t, r, program.Spec("nothing"), ""); got.Memory > mebibyte {
			t.Errorf("a program that does nothing used %d KiB", got.Memory>>10)
		}
	})
	t.Run("huge static array", func(t *testing.T) {
		for _, size := range []string{"100L << 20", "1500L << 20", "1L << 40"} {
			array := compile(t, r, "gcc", "array.c", "volatile char a["+size+"]; int main() { for (long i = 0; i < 100 << 20; i += 4096) a[i] = 1; }")
			spec := array.Spec()
			spec.Limits.Memory = 64 * mebibyte
			if got, _ := run(t, r, spec); got.Stop != sandbox.MemoryLimit {
				t.Errorf("an array of %s bytes gave %+v", size, got)
			}
		}
	})
	t.Run("a small limit after large files", func(t *testing.T) {
		large, small := shell("head -c 100M /dev/zero >file"), program.Spec("nothing")
		large.Limits.Disk, small.Limits.Memory = 128*mebibyte, 2*mebibyte
		wantOutput(t, r, large, "")
		wantOutput(t, r, small, "")
	})
	if r.pool.tree != nil {
		t.Run("the kernel's own memory", func(t *testing.T) {
			spec := program.Spec("many mappings")
			spec.Limits.Memory, spec.Limits.Disk = 8*mebibyte, 1
			if got, _ := run(t, r, spec); got.Stop != sandbox.MemoryLimit {
				t.Errorf("got %+v", got)
			}
		})
	}
}

// More programs than cores each take longer than their wall-clock limit, through no fault of theirs.
func TestLoadChangesNoVerdict(t *testing.T) {
	r := newRunner(t, Options{})
	spec := compile(t, r, "gcc", "native.c", nativeSource).Spec("spin", "100")
	spec.Limits.CPU, spec.Limits.Wall = 200*time.Millisecond, 400*time.Millisecond
	var runs sync.WaitGroup
	for range 6 * runtime.NumCPU() {
		runs.Go(func() {
			if got := wantOutput(t, r, spec, ""); got.CPU < 100*time.Millisecond {
				t.Errorf("CPU time = %v for 100 ms of work", got.CPU)
			}
		})
	}
	runs.Wait()
}
