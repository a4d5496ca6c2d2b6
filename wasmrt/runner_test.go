package wasmrt_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

// The work of reseeding varies by a unit or two with the seed.
func TestWorkDoesNotVary(t *testing.T) {
	runner := wasmtest.Runner(t)
	spec := python("print(sum(i * i for i in range(int(input()))))")
	spec.Stdin = sandbox.Text("20000\n")
	first := expect(t, runner, spec, "2666466670000\n")
	for range 5 {
		if again := expect(t, runner, spec, "2666466670000\n"); max(again.Work, first.Work)-min(again.Work, first.Work) > 20 || again.Memory != first.Memory {
			t.Fatalf("first %+v, then %+v", first, again)
		}
	}
	spec.Stdin = sandbox.Text("200000\n")
	if more := expect(t, runner, spec, "2666646666700000\n"); more.Work < 5*first.Work {
		t.Errorf("ten times the loop took %d, against %d", more.Work, first.Work)
	}
}

func TestNothingOfAnInterpreterSurvives(t *testing.T) {
	runner := wasmtest.Runner(t)
	seen := map[string]bool{}
	for range 8 { // more than there are spare instances
		expect(t, runner, python("import builtins\nprint(hasattr(builtins, 'mark'))\nbuiltins.mark = 1"), "False\n")
		expect(t, runner, node("console.log(Array.mark); Array.mark = 1;"), "undefined\n")
		_, number := run(t, runner, python("import random\nprint(random.getrandbits(64))"))
		if seen[number] {
			t.Fatalf("two runs drew %s", number)
		}
		seen[number] = true
	}
}

func TestSleepCostsNoCPU(t *testing.T) {
	spec := python("import time\nbefore = time.monotonic()\ntime.sleep(0.3)\nprint(time.monotonic() - before >= 0.3, time.process_time() < 0.2)")
	var told []bool
	spec.Idle = func(idle bool) { told = append(told, idle) }
	result := expect(t, wasmtest.Runner(t), spec, "True True\n")
	if result.CPU > 200*time.Millisecond || result.Wall < 300*time.Millisecond || fmt.Sprint(told) != "[true false]" {
		t.Errorf("got %+v, and Idle was told %v", result, told)
	}
}

func TestQueueingForACoreIsNotWallTime(t *testing.T) {
	const queueing = 2 * time.Second
	spec := python("import time\ntime.sleep(0.001)\nprint('woke')")
	spec.Limits.Wall = queueing - time.Millisecond
	spec.Idle = func(idle bool) {
		if !idle {
			time.Sleep(queueing)
		}
	}
	t.Parallel()
	expect(t, wasmtest.Runner(t), spec, "woke\n")
}

func TestTimersFireWhileInputIsAwaited(t *testing.T) {
	l := start(t, wasmtest.Runner(t), node(`
		process.stdin.on("data", (data) => process.stdout.write(data));
		setTimeout(() => console.log("timer"), 20);`))
	l.await("timer\n")
	l.enter("typed")
	l.keyboard.Close()
	l.expect("timer\ntyped\n")
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}

func TestABlockedWriterHoldsBackItsOwnRunAlone(t *testing.T) {
	runner := wasmtest.Runner(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	blocked, unblock := make(chan struct{}), make(chan struct{})
	block := sync.OnceFunc(func() { close(blocked); <-unblock })
	flood, delivered := python("while True: print('x' * 1000)"), 0
	flood.Stdout = writerFunc(func(p []byte) { block(); delivered += len(p) })
	ended := make(chan sandbox.Result)
	go func() {
		result, _ := runner.Run(ctx, flood)
		ended <- result
	}()

	<-blocked
	for range 20 {
		expect(t, runner, python("print('y' * 200_000)"), strings.Repeat("y", 200_000)+"\n")
	}
	cancel()
	close(unblock)
	if result := <-ended; result.Stop != sandbox.Cancelled || delivered > 1<<20 {
		t.Errorf("got %+v after %d bytes", result, delivered)
	}
}

// lines is an endless input, which notes the most that was asked of it at once.
type lines struct {
	at      int
	largest *atomic.Int64
}

func (l *lines) Read(p []byte) (int, error) {
	l.largest.Store(max(l.largest.Load(), int64(len(p))))
	for i := range p {
		p[i] = "0123456789\n"[(l.at+i)%11]
	}
	l.at += len(p)
	return len(p), nil
}

func TestLargeContentIsReadInPieces(t *testing.T) {
	const size = 11 * 2_000_000
	var largest atomic.Int64
	content := sandbox.Lazy(size, func() (io.ReadCloser, error) { return io.NopCloser(&lines{largest: &largest}), nil })
	spec := python(`
import os, sys
count = 0
with open("data", "rb") as data:
    while piece := os.read(0, 100_000):
        assert piece == data.read(len(piece))
        count += piece.count(b"\n")
    data.seek(3)
    print(count, os.fstat(0).st_size, data.read(4), os.pread(0, 2, 11_000_001))
with open("changed", "r+b") as changed:
    changed.write(b"new")
    print(changed.read(3), changed.seek(0, 2))
`)
	spec.Stdin, spec.Limits.Memory = content, 20<<20
	spec.Files = append(spec.Files, sandbox.File{Name: "data", Content: content}, sandbox.File{Name: "changed", Content: sandbox.Bytes(bytes.Repeat([]byte("a"), 1<<20))})
	expect(t, wasmtest.Runner(t), spec, "2000000 22000000 b'3456' b'12'\nb'aaa' 1048576\n")
	if largest.Load() > 1<<20 {
		t.Errorf("%d bytes were read at once", largest.Load())
	}
}

func TestStopOnLack(t *testing.T) {
	spec := python("print('before')\ntry:\n    import numpy\nexcept ImportError:\n    print('after')")
	runner := wasmtest.Runner(t)
	if result := expect(t, runner, spec, "before\nafter\n"); !strings.Contains(result.Lacks, "numpy") {
		t.Errorf("lacks %q", result.Lacks)
	}
	spec.StopOnLack = true
	if result, output := run(t, runner, spec); result.Stop != sandbox.Lacking || output != "before\n" {
		t.Errorf("got %+v with output %q", result, output)
	}
}

func TestCloseEndsRuns(t *testing.T) {
	runner := wasmtest.Runner(t)
	l := start(t, runner, python("input('ready')"))
	l.await("ready")
	if err := runner.Close(); err != nil {
		t.Fatal(err)
	}
	if <-l.ended; l.err == nil {
		t.Errorf("the run ended with %+v", l.result)
	}
	if _, err := runner.Run(t.Context(), python("")); err == nil {
		t.Error("a closed runner ran a program")
	}
}
