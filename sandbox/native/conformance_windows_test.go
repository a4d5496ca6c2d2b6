package native

import (
	"slices"
	"testing"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/conformance"
	"github.com/tryout-judge/tryout/sandbox/internal/win32"
)

func TestConformance(t *testing.T) {
	program := built(t, "scenarios.exe")
	program.Skip = map[string]string{"stdin by name": "Windows has no /dev/stdin"}
	if underWine() {
		for reason, scenarios := range map[string][]string{
			"Wine's jobs count no CPU time":                               {"endless loop", "endless copying of large buffers", "idle while waiting for input"},
			"Wine's jobs count no memory":                                 {"measurements", "memory within the limit", "memory growth", "one huge allocation"},
			"Wine's jobs limit nothing":                                   {"bounded fork test"},
			"Wine ends a thread whose stack is full, and reports success": {"endless recursion"},
			"Wine has no AppContainers":                                   {"reading and writing a host file", "connecting to a listener", "state left for the next test"},
		} {
			for _, name := range scenarios {
				program.Skip[name] = reason
			}
		}
	}
	conformance.Run(t, newRunner(t), program)
}

func TestNewRefusesWhereConfinementCannotHold(t *testing.T) {
	r, err := New(Options{})
	if err == nil {
		defer r.Close()
	}
	if refused := err != nil; refused != underWine() {
		t.Errorf("New gave %v, but should refuse under Wine and only there", err)
	}
}

// TestTheProbeNoticesEachMissingWall runs it with no AppContainer.
func TestTheProbeNoticesEachMissingWall(t *testing.T) {
	r, err := open(Options{}, noContainers{})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	missing := []string{containerWall, readingWall, networkWall}
	if underWine() {
		missing = append(missing, writingWall, processWall, "memory limit", "process limit")
	}
	checks := r.probe(t.Context())
	for _, name := range missing {
		if !slices.ContainsFunc(checks, func(c Check) bool { return c.Name == name && !c.OK && c.Fix != "" }) {
			t.Errorf("%s was not reported in %+v", name, checks)
		}
	}
}

func TestAHostCompilerRunsInside(t *testing.T) {
	if underWine() {
		t.Skip("Debian has no compiler that runs on Windows")
	}
	spec := conformance.Program{
		Args:  []string{"gcc", "-static", "-o", "main.exe", "main.c"},
		Files: []sandbox.File{{Name: "main.c", Content: sandbox.Text("int main(void) { return 7; }\n")}},
	}.Spec()
	spec.Collect, spec.Limits.Memory = []string{"main.exe"}, 1<<30
	r := newRunner(t)
	compiled, output := run(t, r, spec)
	if !compiled.Succeeded() {
		t.Fatalf("%+v\n%s", compiled, output)
	}
	if result, _ := run(t, r, conformance.Program{Args: []string{"./main.exe"}, Files: compiled.Files}.Spec()); result.ExitCode != 7 {
		t.Errorf("got %+v, want exit code 7", result)
	}
}

// TestConclusions covers what Wine never reports.
func TestConclusions(t *testing.T) {
	const accessViolation, stackOverflow, killed = 0xc0000005, 0xc00000fd, 1
	limits := conformance.Program{}.Spec().Limits
	noMemory := win32.Usage{Refusals: win32.Refusals{MemoryRefused: true}}
	for name, c := range map[string]struct {
		stop  sandbox.Stop
		code  uint32
		usage win32.Usage
		want  sandbox.Stop
	}{
		"a null pointer":                     {"", accessViolation, win32.Usage{}, sandbox.Crashed},
		"a null pointer from malloc":         {"", accessViolation, noMemory, sandbox.MemoryLimit},
		"a refusal that the program ignored": {"", 0, noMemory, sandbox.MemoryLimit},
		"a peak with no message":             {"", 0, win32.Usage{PeakMemory: limits.Memory + 1}, sandbox.MemoryLimit},
		"a stack that filled the memory":     {sandbox.MemoryLimit, stackOverflow, noMemory, sandbox.StackOverflow},
		"a child that was refused":           {"", 1, win32.Usage{Refusals: win32.Refusals{ProcessRefused: true}}, sandbox.ProcessLimit},
		"an exit just after the time":        {"", 0, win32.Usage{CPU: limits.CPU + 1}, sandbox.CPULimit},
		"an exit just in time":               {"", 0, win32.Usage{CPU: limits.CPU}, sandbox.Exited},
		"a cancellation":                     {sandbox.Cancelled, killed, win32.Usage{}, sandbox.Cancelled},
	} {
		if got := conclude(c.stop, c.code, c.usage, limits); got.Stop != c.want {
			t.Errorf("%s: got %+v, want %q", name, got, c.want)
		}
	}
}
