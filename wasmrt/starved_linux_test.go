package wasmrt_test

import (
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

func TestTimeWithoutACoreIsNotWallTime(t *testing.T) {
	t.Parallel()
	runner := wasmtest.Runner(t)
	expect(t, runner, python("print(1)"), "1\n")
	// The worker has a tenth of a core, as on a busy machine.
	go func(worker *os.Process) {
		for t.Context().Err() == nil {
			_ = worker.Signal(syscall.SIGSTOP)
			time.Sleep(90 * time.Millisecond)
			_ = worker.Signal(syscall.SIGCONT)
			time.Sleep(10 * time.Millisecond)
		}
	}(runner.Worker())
	for name, work := range map[string]string{
		"computing":             "pass",
		"talking to the parent": "os.pread(0, 1, 0); os.pread(0, 1, 1 << 19)",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spec := python("import os, time\nend = time.monotonic() + 4\nwhile time.monotonic() < end: " + work + "\nprint('done')")
			spec.Stdin, spec.Limits.Wall = sandbox.Bytes(make([]byte, 1<<20)), 3*time.Second
			expect(t, runner, spec, "done\n")
		})
	}
}
