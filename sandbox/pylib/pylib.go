// Package pylib holds the Python modules that Tryout gives to every engine: turtle, and the tracer.
// They are part of the guest's library, and are handed to the host's Python with the program that needs them.
//
// Both append JSON lines to a file of the work folder, unbuffered, so that what a stopped program did is not lost.
package pylib

import (
	"embed"
	"io/fs"
)

const (
	// Tracer is the module that runs a script step by step: python -m Tracer SCRIPT [ARGUMENT...].
	Tracer = "_tryout_trace"
	// Untraced is the variable that names, one a line, the files of the work folder that the tracer must not enter.
	Untraced = "TRYOUT_UNTRACED"

	// TraceFile holds a verdict.Step on each line.
	TraceFile = ".tryout-trace"
	// DrawingFile holds a verdict.Mark on each line.
	DrawingFile = ".tryout-drawing"
)

//go:embed lib/*.py lib/*/*.py
var files embed.FS

// Modules is a folder to put on Python's path. Outside the guest it must lie directly in the work folder.
func Modules() fs.FS {
	tree, _ := fs.Sub(files, "lib") // fails only for a malformed name
	return tree
}
