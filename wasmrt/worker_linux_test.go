package wasmrt_test

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/wasmrt"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

func workerFile(t *testing.T, runner *wasmrt.Runner, name string) string {
	t.Helper()
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", runner.Worker().Pid, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func workerNumber(t *testing.T, runner *wasmrt.Runner, file, field string) (number int) {
	t.Helper()
	_, rest, _ := strings.Cut(workerFile(t, runner, file), "\n"+field+":")
	if _, err := fmt.Sscan(rest, &number); err != nil {
		t.Fatalf("%s of %s: %v", field, file, err)
	}
	return number
}

func TestTheWorkerIsConfined(t *testing.T) {
	runner := wasmtest.Runner(t)
	expect(t, runner, python("print(1)"), "1\n")
	for variable := range strings.SplitSeq(strings.Trim(workerFile(t, runner, "environ"), "\x00"), "\x00") {
		if !strings.HasPrefix(variable, "_TRYOUT_") {
			t.Errorf("the worker has %s", variable)
		}
	}
	if workerNumber(t, runner, "status", "Seccomp") != 2 || workerNumber(t, runner, "status", "NoNewPrivs") != 1 {
		t.Error("the worker has no filter")
	}
}

func TestAStuckWorkerIsReplaced(t *testing.T) {
	t.Parallel()
	runner := wasmtest.Runner(t)
	runner.SetStallTime(3 * time.Second)
	expect(t, runner, python("print(1)"), "1\n")
	stuck := runner.Worker()
	if err := stuck.Signal(syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	expect(t, runner, python("print(2)"), "2\n")
	expect(t, runner, python("print(3)"), "3\n")
	if runner.Worker() == stuck {
		t.Error("the worker is the same")
	}
}

func TestWaitingRunsAreCheap(t *testing.T) {
	const runs = 1000
	runner := wasmtest.Runner(t)
	expect(t, runner, python("print(1)"), "1\n")
	before := workerNumber(t, runner, "smaps_rollup", "Pss")
	var waiting []*live
	for range runs {
		l := start(t, runner, python("print(input('? '))"))
		<-l.idle
		waiting = append(waiting, l)
	}
	each := (workerNumber(t, runner, "smaps_rollup", "Pss") - before) / runs
	threads := workerNumber(t, runner, "status", "Threads")
	t.Logf("%d kB of PSS at first, and %d kB for each run, on %d threads", before, each, threads)
	if each > 2000 || threads > runs/4 {
		t.Error("that is too much")
	}
	expect(t, runner, python("print(2)"), "2\n")
	for i, l := range waiting {
		l.enter(fmt.Sprint(i))
		l.expect(fmt.Sprintln("?", i))
	}
}
