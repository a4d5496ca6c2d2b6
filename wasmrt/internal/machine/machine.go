// Package machine runs a metered guest on wazero. Build compiles and warms a guest once, into a folder;
// Load makes an Image of that folder; and each run gets an Instance that is equal to the warmed one.
package machine

import (
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/internal/memfs"
)

// A Host carries out what a program asks of the outside. Any method may call Halt.
type Host interface {
	// Check is called after every fraction of a millisecond of work.
	Check()
	// Write takes output for descriptor 1 or 2. It halts only if it will accept no more.
	Write(stream int, p []byte)
	// Wait, Read and CPU are as in wasi.Host.
	Wait(input bool, timeout time.Duration) bool
	Read(p []byte) int
	CPU() time.Duration
}

// A Program is what one run sees.
type Program struct {
	Host       Host
	Args, Env  []string
	FS         *memfs.FS
	Stdin      *memfs.Node // nil for live input
	Terminal   bool
	StopOnLack bool
}

// An Outcome says how a run ended. Its Result has no times and no files.
type Outcome struct {
	sandbox.Result
	// Unwritten is, by descriptor, what a stopped program still had in its buffers. It is good until Release.
	Unwritten [3][]byte
}

// Halt stops the program that called a Host's method. It does not return.
func Halt(why sandbox.Stop) { panic(halt{stop: why}) }

type halt struct {
	stop     sandbox.Stop
	exitCode int
}

func (h halt) Error() string { return "halted: " + string(h.stop) }
