//go:build linux || windows

package native

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

// attainable lowers limits that no machine reaches, so that sums of them cannot overflow.
func attainable(limits sandbox.Limits) sandbox.Limits {
	const bytes, year = 1 << 44, 365 * 24 * time.Hour
	limits.Memory, limits.Disk = min(limits.Memory, bytes), min(limits.Disk, bytes)
	limits.CPU, limits.Wall, limits.Processes = min(limits.CPU, year), min(limits.Wall, year), min(limits.Processes, 1<<22)
	return limits
}

func findProgram(name string) (string, error) {
	found, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, exec.ErrNotFound)
	}
	return filepath.Abs(found)
}

// override adds variables to env, each in place of any with the same name.
func override(env, extra []string) []string {
	for _, variable := range extra {
		name, _, _ := strings.Cut(variable, "=")
		env = append(slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name+"=") }), variable)
	}
	return env
}
