package native

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/internal/win32"
)

// probeMemory is the probe's limit, and what it asks for on top of its own needs.
const probeMemory = 256 << 20

const (
	systemFix  = "run Tryout as a user with a profile, on Windows 10, Windows Server 2016 or later; Wine cannot confine programs"
	filesFix   = "put %TEMP% on an NTFS drive, and take away any permission that ALL APPLICATION PACKAGES has on it"
	networkFix = "start the Windows Defender Firewall service, which keeps AppContainers off the network"
)

// Diagnose tries each mechanism for real. Those that depend on one that failed are left out.
func Diagnose(ctx context.Context) []Check {
	r, err := open(Options{}, &win32.Containers{})
	if err != nil {
		return []Check{outcome("restricted token", err, "", systemFix)}
	}
	defer r.Close()
	return r.probe(ctx)
}

// probe proves with a real program, this one, that confinement holds.
func (r *Runner) probe(ctx context.Context) []Check {
	held, err := r.wallsThatHold(ctx)
	if err != nil {
		return []Check{outcome(containerWall, err, "", systemFix)}
	}
	wall := func(name, detail, breach, fix string) Check {
		if !slices.Contains(held, name) {
			return outcome(name, errors.New("confinement does not hold: "+breach), detail, fix)
		}
		return outcome(name, nil, detail, fix)
	}
	return []Check{
		wall(containerWall, "each program gets one of its own", "the probe ran outside it", systemFix),
		wall(integrityWall, "programs run with a restricted token", "the probe kept its integrity level", systemFix),
		wall(readingWall, "the user's files cannot be read", "the probe read the user's file", filesFix),
		wall(writingWall, "the user's files cannot be changed", "the probe could change the user's file", filesFix),
		wall(processWall, "the server cannot be opened", "the probe could read the server's memory", systemFix),
		wall(networkWall, "programs cannot connect", "the probe connected to a listener", networkFix),
		outcome("memory limit", r.expect(ctx, attemptMemory, sandbox.MemoryLimit), "a program that outgrew its limit was stopped", systemFix),
		outcome("process limit", r.expect(ctx, attemptProcess, sandbox.ProcessLimit), "a program that started too many was stopped", systemFix),
	}
}

// wallsThatHold gives the probe a file and a listener to aim at.
func (r *Runner) wallsThatHold(ctx context.Context) ([]string, error) {
	file, err := os.CreateTemp("", "tryout-probe-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	if err := file.Close(); err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	result, output, err := r.runProbe(ctx, attemptEscape, file.Name(), strconv.Itoa(os.Getpid()), listener.Addr().String())
	if err != nil {
		return nil, err
	} else if !result.Succeeded() {
		return nil, fmt.Errorf("the probe ended so: %s, code %d %s %.200s", result.Stop, result.ExitCode, result.Detail, output)
	}
	held := strings.Split(output, "\n")
	// On a busy machine the probe may give up on a connection that was made.
	_ = listener.SetDeadline(time.Now().Add(10 * time.Millisecond))
	if connection, err := listener.Accept(); err == nil {
		_ = connection.Close()
		held = slices.DeleteFunc(held, func(wall string) bool { return wall == networkWall })
	}
	return held, nil
}

func (r *Runner) expect(ctx context.Context, attempt string, want sandbox.Stop) error {
	result, _, err := r.runProbe(ctx, attempt)
	if err == nil && result.Stop != want {
		return fmt.Errorf("the probe should have been stopped, but ended so: %s, code %d", result.Stop, result.ExitCode)
	}
	return err
}

func (r *Runner) runProbe(ctx context.Context, args ...string) (sandbox.Result, string, error) {
	self, err := os.Executable()
	if err != nil {
		return sandbox.Result{}, "", err
	}
	var output strings.Builder
	result, err := r.Run(ctx, sandbox.Spec{
		Args:   append([]string{self, probeArgument}, args...),
		Stdout: &output,
		Stderr: &output,
		Limits: sandbox.Limits{CPU: 10 * time.Second, Wall: patience, Memory: probeMemory, Output: 4 << 10, Disk: 1 << 20, Processes: 1},
	})
	return result, output.String(), err
}
