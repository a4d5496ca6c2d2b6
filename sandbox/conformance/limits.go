package conformance

import (
	"context"
	"runtime"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

func limitScenarios() []scenario {
	return []scenario{
		{"exit code", exitCode},
		{"measurements", measurements},
		{"zero limit", zeroLimit},
		{"endless loop", func(s suite) { outOfCPU(s, "loop") }},
		{"endless copying of large buffers", func(s suite) { outOfCPU(s, "copy") }},
		{"endless sleep", endlessSleep},
		{"endless recursion", endlessRecursion},
		{"memory within the limit", memoryWithinLimit},
		{"memory growth", func(s suite) { s.wantStop(s.run(s.program.Spec("grow")), sandbox.MemoryLimit) }},
		{"one huge allocation", func(s suite) { s.wantStop(s.run(s.program.Spec("huge")), sandbox.MemoryLimit) }},
		{"output flood", outputFlood},
		{"output of exactly the limit", outputAtLimit},
		{"disk within the limit", func(s suite) { s.wantOutput(s.run(s.program.Spec("fill", "7", "1")), "filled\n") }},
		{"disk fill with one file", func(s suite) { s.wantStop(s.run(s.program.Spec("fill", "1", "64")), sandbox.DiskLimit) }},
		{"disk fill with many files", func(s suite) { s.wantStop(s.run(s.program.Spec("fill", "64", "1")), sandbox.DiskLimit) }},
		{"bounded fork test", boundedForks},
		{"cancellation of a loop", func(s suite) { cancellation(s, "loop") }},
		{"cancellation of a sleep", func(s suite) { cancellation(s, "sleep") }},
		{"cancellation before the start", cancelledEarly},
	}
}

func exitCode(s suite) {
	got := s.run(s.program.Spec("exit"))
	if got.Stop != sandbox.Exited || got.ExitCode != 3 || got.stdout != "out\n" || got.stderr != "err\n" {
		s.Errorf("got %+v, want exit code 3 and a line on each stream", got)
	}
}

func measurements(s suite) {
	got := s.run(s.program.Spec("exit"))
	// Windows counts CPU time in ticks of 16 ms.
	if got.CPU <= 0 && runtime.GOOS != "windows" || got.Wall <= 0 || got.Memory <= 0 {
		s.Errorf("a measurement is missing: %+v", got.Result)
	}
}

func zeroLimit(s suite) {
	spec := s.program.Spec("exit")
	spec.Limits.CPU = 0
	if _, err := s.runner.Run(s.Context(), spec); err == nil {
		s.Error("a limit of zero was accepted")
	}
}

// outOfCPU also checks that what was printed, and not flushed, before the end is kept.
func outOfCPU(s suite, name string) {
	spec := s.program.Spec(name)
	spec.Limits.CPU = s.startCost() + 100*time.Millisecond
	got := s.run(spec)
	s.wantStop(got, sandbox.CPULimit)
	if got.CPU < spec.Limits.CPU || got.CPU > spec.Limits.CPU+time.Second {
		s.Errorf("stopped after %v of CPU time, with a limit of %v", got.CPU, spec.Limits.CPU)
	}
	if got.stdout != "started\n" {
		s.Errorf("stdout = %q, want what was printed before the limit", got.stdout)
	}
}

// startCost is ample CPU time for a scenario to start in.
func (s suite) startCost() time.Duration {
	return 2 * s.run(s.program.Spec("exit")).CPU
}

func endlessSleep(s suite) {
	spec := s.program.Spec("sleep")
	spec.Limits.Wall = s.startCost() + 200*time.Millisecond
	got := s.run(spec)
	s.wantStop(got, sandbox.WallLimit)
	if got.Wall < spec.Limits.Wall || got.CPU > spec.Limits.Wall {
		s.Errorf("stopped after %v, of which %v on a core, with a limit of %v", got.Wall, got.CPU, spec.Limits.Wall)
	}
}

// endlessRecursion accepts an interpreter's own report of the overflow.
func endlessRecursion(s suite) {
	got := s.run(s.program.Spec("recurse"))
	if got.Stop != sandbox.Exited || got.ExitCode == 0 || !strings.Contains(got.stderr, "RecursionError") && !strings.Contains(got.stderr, "stack") {
		s.wantStop(got, sandbox.StackOverflow)
	}
}

func memoryWithinLimit(s suite) {
	got := s.run(s.program.Spec("hold", "48"))
	s.wantOutput(got, "held\n")
	if got.Memory < 48*mebibyte || got.Memory > 96*mebibyte {
		s.Errorf("peak memory = %d MiB for a program that held 48", got.Memory/mebibyte)
	}
}

func outputFlood(s suite) {
	spec := s.program.Spec("flood")
	spec.Limits.Output = 300_000
	got := s.run(spec)
	s.wantStop(got, sandbox.OutputLimit)
	if total := len(got.stdout) + len(got.stderr); total != 300_000 {
		s.Errorf("%d bytes were delivered, want exactly the limit", total)
	}
}

func outputAtLimit(s suite) {
	spec := s.program.Spec("exit")
	spec.Limits.Output = int64(len("out\nerr\n"))
	s.wantStop(s.run(spec), sandbox.Exited)
	spec.Limits.Output--
	s.wantStop(s.run(spec), sandbox.OutputLimit)
}

// boundedForks accepts an engine that has no processes at all, if it says so.
func boundedForks(s suite) {
	got := s.run(s.program.Spec("fork", "40"))
	if got.Lacks == "" || got.Succeeded() {
		s.wantStop(got, sandbox.ProcessLimit)
	}
}

func cancellation(s suite, name string) {
	ctx, cancel := context.WithCancel(s.Context())
	defer cancel()
	spec, screen := s.program.Spec(name), newScreen()
	spec.Stdout, spec.Terminal = screen, true
	wait := s.start(ctx, spec)
	screen.await(s, "started\n")
	cancel()
	s.wantStop(wait(), sandbox.Cancelled)
	exitCode(s)
}

func cancelledEarly(s suite) {
	ctx, cancel := context.WithCancel(s.Context())
	cancel()
	s.wantStop(s.runUntil(ctx, s.program.Spec("sleep")), sandbox.Cancelled)
}
