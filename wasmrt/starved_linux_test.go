package wasmrt_test

import (
	"os"
	"syscall"
	"testing"
	"time"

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
	spec := python("import time\nend = time.monotonic() + 4\nwhile time.monotonic() < end: pass\nprint('done')")
	spec.Limits.Wall = 3 * time.Second
	expect(t, runner, spec, "done\n")
}
