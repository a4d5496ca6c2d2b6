// Package wasi implements WASI preview 1 over an in-memory file system.
// It knows neither the runtime that calls it nor the operating system.
package wasi

import (
	"io/fs"
	"time"

	"github.com/tryout-judge/tryout/wasmrt/internal/memfs"
)

// Forever is a timeout that does not end.
const Forever = time.Duration(1<<63 - 1)

// A Host is a program's link to the outside. Any method may stop the program by panicking.
type Host interface {
	// Charge accounts for a call that handles that many bytes.
	Charge(bytes int)
	// Write takes output for descriptor 1 or 2.
	Write(stream int, p []byte)
	// Wait blocks until timeout or, with input, until live input has come or ended, and reports the latter.
	Wait(input bool, timeout time.Duration) bool
	// Read takes live input that Wait has reported. Zero means its end.
	Read(p []byte) int
	// CPU is the processor time used so far.
	CPU() time.Duration
	// Exit ends the program and does not return.
	Exit(code int)
}

// Config is all that a program sees.
type Config struct {
	Host      Host
	Args, Env []string
	FS        *memfs.FS
	Stdin     *memfs.Node // nil for live input
	Terminal  bool
}

// A System is the state of one program's system calls.
type System struct {
	Config
	started     time.Time
	descriptors []*descriptor
}

// New opens the three standard streams, and the root as descriptor 3.
func New(config Config) *System {
	s := &System{Config: config, started: time.Now()}
	s.descriptors = []*descriptor{
		s.device(deviceStdin, rightRead), s.device(deviceStdout, rightWrite), s.device(deviceStderr, rightWrite),
		{node: config.FS.Root, preopened: true},
	}
	return s
}

// NewBase shows files at the root, beside the devices that a System knows.
func NewBase(files fs.FS) *memfs.Base {
	return memfs.NewBase(files, deviceNull, deviceRandom, deviceStderr, deviceStdin, deviceStdout, deviceURandom, deviceZero)
}
