// Package conformance is the one test suite that every sandbox.Runner must pass.
//
// Each scenario is written in C, Python and JavaScript, under the same name. All are harmless should
// a guard fail: they are bounded, and touch only files and listeners that the suite has made.
package conformance

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

const mebibyte = 1 << 20

// Run tests a runner with the scenarios in one language.
func Run(t *testing.T, runner sandbox.Runner, program Program) {
	t.Helper()
	for _, scenario := range slices.Concat(limitScenarios(), isolationScenarios(), fileScenarios(), streamScenarios()) {
		t.Run(scenario.name, func(t *testing.T) {
			if reason, skip := program.Skip[scenario.name]; skip {
				t.Skip(reason)
			}
			scenario.test(suite{T: t, runner: runner, program: program})
		})
	}
}

type scenario struct {
	name string
	test func(suite)
}

type suite struct {
	*testing.T
	runner  sandbox.Runner
	program Program
}

// An outcome is a Result with the output that went with it.
type outcome struct {
	sandbox.Result
	stdout, stderr string
}

// run collects the streams that the spec does not direct elsewhere.
func (s suite) run(spec sandbox.Spec) outcome {
	s.Helper()
	return s.runUntil(s.Context(), spec)
}

func (s suite) runUntil(ctx context.Context, spec sandbox.Spec) outcome {
	s.Helper()
	var stdout, stderr strings.Builder
	if spec.Stdout == nil {
		spec.Stdout = &stdout
	}
	if spec.Stderr == nil {
		spec.Stderr = &stderr
	}
	result, err := s.runner.Run(ctx, spec)
	if err != nil {
		s.Errorf("the runner failed: %v", err)
	}
	return outcome{result, stdout.String(), stderr.String()}
}

// start runs in the background, and returns a function that waits for the outcome.
func (s suite) start(ctx context.Context, spec sandbox.Spec) func() outcome {
	var got outcome
	done := make(chan struct{})
	go func() {
		defer close(done)
		got = s.runUntil(ctx, spec)
	}()
	s.Cleanup(func() { <-done })
	return func() outcome {
		s.Helper()
		await(s, done, "the run to end")
		return got
	}
}

// await is patient, because the machine may be busy.
func await[T any](s suite, events <-chan T, what string) T {
	s.Helper()
	select {
	case event := <-events:
		return event
	case <-time.After(2 * time.Minute):
		s.Fatalf("gave up waiting for %s", what)
		panic("unreachable")
	}
}

func (s suite) wantStop(got outcome, want ...sandbox.Stop) {
	s.Helper()
	if !slices.Contains(want, got.Stop) {
		s.Errorf("stop = %q (code %d, %q), want %q\nstdout: %.300q\nstderr: %.600q", got.Stop, got.ExitCode, got.Detail, want, got.stdout, got.stderr)
	}
}

func (s suite) wantOutput(got outcome, stdout string) {
	s.Helper()
	if !got.Succeeded() || got.stdout != stdout {
		s.Errorf("%s with code %d and stdout %.300q, want success and %.300q\nstderr: %.600q", got.Stop, got.ExitCode, got.stdout, stdout, got.stderr)
	}
}
