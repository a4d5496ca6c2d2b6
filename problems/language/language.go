// Package language describes programming languages as data, and turns source into something runnable.
package language

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/sandbox"
)

// A Language is all that Tryout knows about one. Adding a language takes no code.
type Language struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	// Extensions, with their dots, mark the files that are sources.
	Extensions []string `json:"extensions"`
	// Main is the entry of a program that has a file of that name, and the name of a file that has none.
	Main     string `json:"main"`
	Disabled bool   `json:"disabled,omitempty"`

	// Compile and Run are command templates. With a Guest, only Run is used, to start the host's interpreter.
	Compile string `json:"compile,omitempty"`
	Run     string `json:"run"`
	// CompileWindows and RunWindows, when set, replace them on Windows.
	CompileWindows string `json:"compile_windows,omitempty"`
	RunWindows     string `json:"run_windows,omitempty"`
	// Artifacts are patterns for the files that Compile leaves for Run. The default is {exe}.
	Artifacts []string `json:"artifacts,omitempty"`
	// Env holds NAME=value pairs for both commands.
	Env []string `json:"env,omitempty"`
	// Toolchain lists host folders that the commands need beyond the system's own.
	Toolchain []string `json:"toolchain,omitempty"`

	// RuntimeThreads and RuntimeMemoryMB are what the runtime needs for itself, on top of a program's limits.
	RuntimeThreads  int `json:"runtime_threads,omitempty"`
	RuntimeMemoryMB int `json:"runtime_memory_mb,omitempty"`
	// OutOfMemory is what the runtime writes to stderr when it gives up for lack of memory.
	OutOfMemory string `json:"out_of_memory,omitempty"`

	// Guest names the WebAssembly interpreter that runs the language first.
	Guest string `json:"guest,omitempty"`
	// GuestFactor is how many times slower than the host's interpreter the guest is.
	GuestFactor float64 `json:"guest_factor,omitempty"`
}

var idPattern = regexp.MustCompile(`^[a-z][a-z0-9_+#-]{0,31}$`)

// Validate reports the first thing that makes the Language unusable.
func (l Language) Validate() error {
	if !idPattern.MatchString(l.ID) {
		return fmt.Errorf("language id %q must be up to 32 lower-case letters and digits, such as go", l.ID)
	}
	if err := l.validateFields(); err != nil {
		return fmt.Errorf("language %s: %w", l.ID, err)
	}
	return nil
}

func (l Language) validateFields() error {
	_, knownGuest := hostScripts[l.Guest]
	switch {
	case l.Name == "":
		return errors.New("name is empty")
	case strings.TrimSpace(l.Run) == "":
		return errors.New("run is empty: give a command, such as {exe}")
	case sandbox.CheckName(l.Main) != nil || !l.IsSource(l.Main):
		return fmt.Errorf("main %q must be a file name that ends in one of the extensions %q", l.Main, l.Extensions)
	case l.RuntimeThreads < 0 || l.RuntimeMemoryMB < 0:
		return errors.New("runtime_threads and runtime_memory_mb cannot be negative")
	case l.Guest != "" && (!knownGuest || l.GuestFactor < 1):
		return errors.New("guest must be python or node, with a guest_factor of at least 1")
	}
	for _, pair := range l.Env {
		if strings.Index(pair, "=") < 1 {
			return fmt.Errorf("env entry %q must look like NAME=value", pair)
		}
	}
	for _, template := range []string{l.Compile, l.Run, l.CompileWindows, l.RunWindows} {
		if err := checkTemplate(template); err != nil {
			return err
		}
	}
	return nil
}

// IsSource reports whether a file of that name holds code in this language.
func (l Language) IsSource(name string) bool {
	extension := path.Ext(name)
	return slices.ContainsFunc(l.Extensions, func(own string) bool { return strings.EqualFold(own, extension) })
}

func (l Language) compileTemplate() string { return forThisSystem(l.Compile, l.CompileWindows) }
func (l Language) runTemplate() string     { return forThisSystem(l.Run, l.RunWindows) }

func forThisSystem(usual, windows string) string {
	if runtime.GOOS == "windows" && windows != "" {
		return windows
	}
	return usual
}
