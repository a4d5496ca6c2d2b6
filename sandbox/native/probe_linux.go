package native

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

// escapeScript prints what it can reach and should not, and then makes a forbidden call.
const escapeScript = `
[ -e /sys/kernel ] && echo "the host's files are visible"
[ -e /proc/1 ] && echo "other processes are visible"
[ -w /usr ] || [ -w / ] && echo "the toolchain is writable"
while read -r name value; do
	case $name$value in CapPrm:*[1-9a-f]*) echo "the program has capabilities";; Seccomp:[01]) echo "there is no filter";; esac
done </proc/self/status
kill -0 1
echo "a forbidden call went through"
`

// probe proves with a real program that confinement holds.
func (r *Runner) probe(ctx context.Context) error {
	result, output, err := r.runScript(ctx, escapeScript, false)
	switch {
	case err != nil:
		return wire.Fail(wire.Starting, err)
	case result.Stop == sandbox.Cancelled:
		return ctx.Err()
	case output != "":
		return wire.Fail(wire.Starting, errors.New("confinement does not hold: "+strings.ReplaceAll(output, "\n", "; ")))
	case result.Stop != sandbox.Forbidden:
		return wire.Fail(wire.Starting, fmt.Errorf("the probe should have been stopped, but ended so: %s %s", result.Stop, result.Detail))
	}
	return nil
}

func (r *Runner) runScript(ctx context.Context, script string, terminal bool) (sandbox.Result, string, error) {
	var output strings.Builder
	result, err := r.Run(ctx, sandbox.Spec{
		Args:     []string{"/bin/sh", "-c", script},
		Stdout:   &output,
		Stderr:   &output,
		Terminal: terminal,
		Limits:   sandbox.Limits{CPU: 10 * time.Second, Wall: patience, Memory: 16 << 20, Output: 4 << 10, Disk: 1 << 20, Processes: 4},
	})
	return result, strings.TrimSpace(output.String()), err
}
