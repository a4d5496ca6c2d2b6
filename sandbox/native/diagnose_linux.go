package native

import (
	"context"
	"fmt"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/confine"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

// Diagnose tries each mechanism for real, in the order in which a run needs them.
// Those that depend on one that failed are left out.
func Diagnose(ctx context.Context) []Check {
	return append(diagnoseRunner(ctx), optional(outcome("Landlock", confine.CheckFiles(), "the WebAssembly worker can be kept from the host's files",
		"add landlock to the kernel's lsm= boot parameter (Linux 5.13 or later)")))
}

func diagnoseRunner(ctx context.Context) []Check {
	r, err := open(ctx, Options{})
	failure := wire.Fail(wire.Starting, err)
	var checks []Check
	for _, stage := range []struct {
		name   wire.Stage
		detail string
	}{
		{wire.Namespaces, "programs get their own user, processes and an empty network"},
		{wire.Mounts, "programs see the toolchain, read-only, and their own folders"},
		{wire.Filter, "seccomp is installed"},
		{wire.Tracing, "threads are counted and crashes explained"},
		{wire.Starting, "a probe ran and could not get out"},
	} {
		if failure != nil && failure.Stage == stage.name {
			return append(checks, Check{Name: string(stage.name), Detail: failure.Message, Fix: readHost().fix(failure)})
		}
		checks = append(checks, Check{Name: string(stage.name), OK: true, Detail: stage.detail})
	}
	defer r.Close()
	return append(checks,
		outcome("memory limit", r.expect(ctx, `x=x; for i in 1 2 3 4 5 6 7 8 9; do x=$x$x$x$x$x$x$x$x; done`, false, sandbox.MemoryLimit),
			"a program that outgrew its limit was stopped", "report this as a bug, with the kernel's version"),
		outcome("terminal", r.expect(ctx, `[ -t 1 ]`, true, sandbox.Exited),
			"prompts appear as they are printed", "mount devpts on /dev/pts and make /dev/ptmx usable"),
		optional(outcome("cgroups", r.pool.cgroupError(), r.Mode()+" also bounds the kernel's memory for each program", cgroupFix)))
}

func (r *Runner) expect(ctx context.Context, script string, terminal bool, want sandbox.Stop) error {
	result, _, err := r.runScript(ctx, script, terminal)
	if err == nil && (result.Stop != want || want == sandbox.Exited && !result.Succeeded()) {
		return fmt.Errorf("the probe ended so: %s, code %d", result.Stop, result.ExitCode)
	}
	return err
}

func optional(check Check) Check {
	check.Optional = true
	return check
}
