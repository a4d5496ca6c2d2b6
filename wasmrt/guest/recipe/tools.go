package recipe

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A Tool is a program that a recipe runs.
type Tool struct {
	Program string // a name on PATH, a path, or a pattern for a file that the program needs
	Package string // Debian's, if one is new enough
}

func (t Tool) found() bool {
	if filepath.IsAbs(t.Program) {
		matches, _ := filepath.Glob(t.Program)
		return len(matches) > 0
	}
	_, err := exec.LookPath(t.Program)
	return err == nil
}

// NodeTools install and bundle npm's packages.
func NodeTools() []Tool {
	return []Tool{{"node", "nodejs"}, {"npm", "npm"}}
}

// CTools are what Job.Unpack and Job.Toolchain need.
func CTools() []Tool {
	tools := []Tool{{"tar", "tar"}}
	if runtime.GOOS == "linux" { // elsewhere tar reads xz by itself
		tools = append(tools, Tool{"xz", "xz-utils"})
	}
	if sdk := os.Getenv(sdkVariable); sdk != "" {
		return append(tools, Tool{Program: filepath.Join(sdk, "bin", "clang")})
	}
	return append(tools, Tool{"dpkg-deb", "dpkg"}, Tool{clang, clang}, Tool{"wasm-ld-19", "lld-19"}, Tool{"llvm-ar-19", "llvm-19"},
		Tool{"/usr/lib/llvm-19/lib/clang/19/lib/wasi/*wasm32.a", "libclang-rt-19-dev-wasm32"})
}

// CheckTools names every tool that the asset's build would miss, and says how to get them.
func (a Asset) CheckTools() error {
	if runtime.GOOS == "windows" {
		return fmt.Errorf("%s cannot be built on Windows: use the release's ZIP, which has it built in", a.Name)
	}
	var programs, packages []string
	for _, tool := range a.Tools {
		if !tool.found() {
			programs, packages = append(programs, tool.Program), append(packages, tool.Package)
		}
	}
	if len(programs) == 0 {
		return nil
	}
	var advice []string
	if packages = strings.Fields(strings.Join(packages, " ")); len(packages) > 0 {
		advice = append(advice, "On Debian or Ubuntu, run `sudo apt-get install "+strings.Join(packages, " ")+"`.")
	}
	if slices.Contains(programs, clang) {
		advice = append(advice, "Elsewhere, unpack the WASI SDK and set "+sdkVariable+", in place of dpkg, clang and LLVM.")
	}
	advice = append(advice, "A release's archive needs no tools.")
	return fmt.Errorf("building %s needs what is not installed: %s\n%s", a.Name, strings.Join(programs, ", "), strings.Join(advice, "\n"))
}
