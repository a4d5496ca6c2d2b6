package native

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/conformance"
)

var mixedRuns = flag.Int("runs", 400, "how many runs the leak test makes")

// holdings are what runs could leak. A pool's size varies with timing, so boxes' own are for the worst one.
type holdings struct {
	serverDescriptors, strayProcesses, strayCgroups, hostMounts, goroutines int
	boxDescriptors, boxMounts                                               int
}

func count(pattern string, args ...any) int {
	matches, _ := filepath.Glob(fmt.Sprintf(pattern, args...))
	return len(matches)
}

func countLines(pattern string, args ...any) int {
	content, _ := os.ReadFile(fmt.Sprintf(pattern, args...))
	return strings.Count(string(content), "\n")
}

func measureHoldings(r *Runner) (h holdings, serverHeap, wardenMemory int) {
	wardens := r.wardens()
	perBox := 3 // its link, its pipe and the handle on its warden
	if r.pool.tree != nil {
		perBox++
		h.strayCgroups = count("%s/*/cgroup.procs", r.pool.tree.Dir()) - len(wardens)
	}
	h.serverDescriptors = count("/proc/self/fd/*") - perBox*len(wardens)
	h.strayProcesses = len(descendants(os.Getpid())) - len(wardens)
	h.hostMounts, h.goroutines = countLines("/proc/self/mountinfo"), runtime.NumGoroutine()
	for _, pid := range wardens {
		h.boxDescriptors = max(h.boxDescriptors, count("/proc/%d/fd/*", pid))
		h.boxMounts = max(h.boxMounts, countLines("/proc/%d/mountinfo", pid))
		var kilobytes int
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, figure, _ := strings.Cut(string(status), "RssAnon:")
		_, _ = fmt.Sscan(figure, &kilobytes)
		wardenMemory = max(wardenMemory, kilobytes<<10)
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return h, int(memory.HeapAlloc), wardenMemory
}

func (h holdings) within(bound holdings) bool {
	return h.serverDescriptors <= bound.serverDescriptors && h.strayProcesses <= bound.strayProcesses && h.strayCgroups == 0 &&
		h.hostMounts <= bound.hostMounts && h.goroutines <= bound.goroutines && h.boxDescriptors <= bound.boxDescriptors && h.boxMounts <= bound.boxMounts
}

type mixedRun struct {
	spec sandbox.Spec
	want sandbox.Stop
}

func mixture(scenarios, native conformance.Program) []mixedRun {
	with := func(spec sandbox.Spec, change func(*sandbox.Spec)) sandbox.Spec { change(&spec); return spec }
	return []mixedRun{
		{scenarios.Spec("exit"), sandbox.Exited},
		{with(scenarios.Spec("cat"), func(s *sandbox.Spec) { s.Stdin = sandbox.Bytes(make([]byte, 100_000)) }), sandbox.Exited},
		{with(scenarios.Spec("cat"), func(s *sandbox.Spec) { s.Live, s.Terminal, s.Idle = iotest.ErrReader(io.EOF), true, func(bool) {} }), sandbox.Exited},
		{with(scenarios.Spec("leave"), func(s *sandbox.Spec) { s.Collect = []string{"*.out"} }), sandbox.Exited},
		{with(scenarios.Spec("loop"), func(s *sandbox.Spec) { s.Limits.CPU = time.Millisecond }), sandbox.CPULimit},
		{with(scenarios.Spec("grow"), func(s *sandbox.Spec) { s.Limits.Memory = 4 * mebibyte }), sandbox.MemoryLimit},
		{with(scenarios.Spec("flood"), func(s *sandbox.Spec) { s.Limits.Output = 10_000 }), sandbox.OutputLimit},
		{with(scenarios.Spec("fill", "4", "1"), func(s *sandbox.Spec) { s.Limits.Disk = 100_000 }), sandbox.DiskLimit},
		{with(scenarios.Spec("fork", "10"), func(s *sandbox.Spec) { s.Limits.Processes = 4 }), sandbox.ProcessLimit},
		{scenarios.Spec("sleep"), sandbox.Cancelled},
		{native.Spec("null"), sandbox.Crashed},
		{native.Spec("daemon"), sandbox.Exited},
		{shell("echo >/tmp/note; kill -0 1"), sandbox.Forbidden},
	}
}

func runMixture(t *testing.T, r *Runner, mix []mixedRun, runs int) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range 3 {
		workers.Go(func() {
			for i := int(next.Add(1)); i <= runs && !t.Failed(); i = int(next.Add(1)) {
				m, timeout := mix[i%len(mix)], time.Hour
				if m.want == sandbox.Cancelled {
					timeout = time.Duration(i%20) * 100 * time.Microsecond
				}
				ctx, cancel := context.WithTimeout(t.Context(), timeout)
				if got, err := r.Run(ctx, m.spec); err != nil || got.Stop != m.want {
					t.Errorf("run %d, %q: %+v, %v; want %s", i, m.spec.Args, got, err, m.want)
				}
				cancel()
			}
		})
	}
	workers.Wait()
}

func TestMixedRunsLeakNothing(t *testing.T) {
	r := newRunner(t, Options{})
	mix := mixture(conformance.C(t, r), compile(t, r, "gcc", "native.c", nativeSource))
	runMixture(t, r, mix, 100)
	before, heapBefore, wardenBefore := measureHoldings(r)
	// Which of its three tmpfs mounts an idle box has depends on its last run.
	before.boxMounts += 3
	runMixture(t, r, mix, *mixedRuns)
	var after holdings
	var heap, warden int
	defer func() {
		t.Logf("before %+v, heap %d KiB\nafter  %+v, heap %d KiB, largest warden %d KiB", before, heapBefore>>10, after, heap>>10, warden>>10)
	}()
	eventually(t, "all is given back", func() bool {
		after, heap, warden = measureHoldings(r)
		return after.within(before)
	})
	if heap > heapBefore+mebibyte || warden > 2*wardenBefore+4*mebibyte {
		t.Error("memory has grown")
	}
}
