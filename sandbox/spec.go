// Package sandbox says what every runner takes and returns.
// A Runner reports facts about one confined program; turning them into a verdict is the judge's job.
package sandbox

import (
	"context"
	"io"
	"time"
)

// WorkDir is where a program finds its work folder, on every runner that can choose.
// Programs start in it, so a Spec names its files by relative paths.
const WorkDir = "/box"

// A Runner runs untrusted programs, any number at once. Nothing survives from one run to the next.
type Runner interface {
	// Run returns once the program and all that it started are gone, and has then stopped writing
	// to Stdout and Stderr. The error is for the runner's own failure; ending ctx gives Cancelled.
	Run(ctx context.Context, spec Spec) (Result, error)
}

// A Spec is one program with all that it may see and use.
type Spec struct {
	// Args[0] is a guest's name for WebAssembly. For a native runner it is a host program,
	// found on the host's PATH, or a file of the work folder written as "./name".
	Args []string
	// Env is added, as NAME=value, to the few fixed variables that the runner sets.
	Env []string
	// Files fill the work folder, which is private and writable.
	Files []File
	// Toolchain lists more host folders that a native program may read, at their own paths.
	Toolchain []string

	// Stdin is prepared input, which the program sees as a regular file. Nil is empty.
	Stdin *Blob
	// Live, when set, replaces Stdin with a stream. One Read may still be pending after Run
	// returns, so the caller ends the stream.
	Live io.Reader
	// Stdout and Stderr get output no later than when the program waits or is stopped. Nil discards.
	// A Write may block, which holds back this program alone; after one fails, the rest is discarded.
	Stdout, Stderr io.Writer
	// SameOutput says that the two are one writer. On Linux they are then one pipe, which keeps their order.
	SameOutput bool
	// Terminal makes stdout behave as on a terminal, so that lines and prompts appear as they are printed.
	Terminal bool
	// Idle, when set, is told when the program stops needing a core (it waits for Live input or
	// sleeps) and when it needs one again. Calls alternate, start with true, never overlap, and end
	// before Run returns. Idle(false) may block until a core is free or ctx ends.
	Idle func(idle bool)

	// StopOnLack ends a WebAssembly guest with Lacking as soon as it asks for what it does not have,
	// before it can print anything about that, so that the run can start again on another engine.
	StopOnLack bool

	// Collect chooses, by slash-separated name, the regular files of the work folder to return.
	// Each pattern is for path.Match; one without a slash is tried on base names at any depth.
	Collect []string

	Limits Limits
}

// Limits bound one run. Every one must be positive: zero never means unlimited.
type Limits struct {
	CPU       time.Duration // all threads and children together
	Wall      time.Duration // a backstop for programs that sleep or wait
	Memory    int64         // bytes, for the whole process tree; the stack may use all of it
	Output    int64         // bytes of stdout and stderr together
	Disk      int64         // bytes that the program may add to its work folder
	Processes int           // processes and threads alive at once
}
