package language

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// An Interpreter is the host's own Python or Node, as it describes itself.
type Interpreter struct {
	Path    string `json:"path"`
	Version string `json:"version"`
	// Older says that it lacks parts of the language that the guest has.
	Older bool `json:"older"`
	// Folders hold its library and its installed packages.
	Folders []string `json:"folders"`
	Flags   []string `json:"flags"`
	// Unbuffered holds the flags that make it write output at once.
	Unbuffered []string `json:"unbuffered"`
}

var (
	//go:embed host/describe.py
	describePython string
	//go:embed host/check.py
	checkPython string
	//go:embed host/describe.cjs
	describeNode string
	//go:embed host/check.cjs
	checkNode string
)

// hostScripts holds, by guest, the arguments that make the host's interpreter describe itself or check syntax.
var hostScripts = map[string]struct{ describe, check []string }{
	"python": {[]string{"-I", "-c", describePython}, []string{"-I", "-c", checkPython}},
	"node":   {[]string{"-e", describeNode}, []string{"--experimental-vm-modules", "-e", checkNode}},
}

const locateTimeout = 30 * time.Second

// Interpreter finds the host's counterpart of a language's guest.
func (b *Builder) Interpreter(l Language) (Interpreter, error) {
	name := hostProgram(l.runTemplate())
	locate, ok := b.interpreters.Load(name)
	if !ok {
		locate, _ = b.interpreters.LoadOrStore(name, sync.OnceValues(func() (Interpreter, error) {
			if err := b.nativeAvailable(l); err != nil {
				return Interpreter{}, err
			}
			if !strings.HasPrefix(filepath.Base(name), l.Guest) {
				return Interpreter{Path: name}, nil
			}
			return b.locate(name, hostScripts[l.Guest].describe)
		}))
	}
	return locate.(func() (Interpreter, error))()
}

// locate asks the interpreter itself, outside the sandbox, because the name on PATH is often a version
// manager's script that cannot run inside. Only our own code runs there, and only in an interpreter.
func (b *Builder) locate(name string, describe []string) (Interpreter, error) {
	ctx, cancel := context.WithTimeout(context.Background(), locateTimeout)
	defer cancel()
	var found Interpreter
	description, err := exec.CommandContext(ctx, name, describe...).Output()
	if err == nil {
		err = json.Unmarshal(description, &found)
	}
	if err != nil {
		return Interpreter{}, fmt.Errorf("this machine's %s does not start: %w", name, err)
	}

	// One that fails inside the sandbox would fail every program that it was asked about.
	var complaint Excerpt
	result, err := b.run(ctx, verdict.Native, found.adapt(sandbox.Spec{
		Args: append([]string{name}, describe...), Stderr: &complaint, Limits: b.compilerLimits(),
	}))
	if err == nil && !result.Succeeded() {
		err = fmt.Errorf("%s: %.200s", result.Stop, complaint.Text())
	}
	if err != nil {
		return Interpreter{}, fmt.Errorf("%s does not start inside the sandbox: %w", found.Path, err)
	}
	return found, nil
}

// adapt makes a command that starts with the interpreter's name start this very one.
func (i Interpreter) adapt(spec sandbox.Spec) sandbox.Spec {
	start := append([]string{i.Path}, i.Flags...)
	// On a real terminal Python would prompt on stderr, and Node would echo and colour, as no guest does.
	if spec.Terminal {
		start, spec.Terminal = append(start, i.Unbuffered...), false
	}
	spec.Args = append(start, spec.Args[1:]...)
	spec.Toolchain = slices.Concat(i.Folders, spec.Toolchain)
	return spec
}
