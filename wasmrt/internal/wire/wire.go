// Package wire is the protocol between a Runner and its worker.
//
// The Runner opens a job with an Order to Load or Start. The worker sends Reports on it, of which the last
// has Done. The Runner gives every other Report one Answer, and the worker sends no Report but the last while
// an Answer is due. So a short run is one message each way, and a run whose output is not being taken
// waits alone, with nothing piling up in the pipes that all runs share.
package wire

import (
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

// The worker's whole environment. With BuildVariable, a guest's name, it prepares that guest and exits;
// with PackVariable too, it also packs it for browsers.
const (
	CacheVariable = "_TRYOUT_WASM_CACHE"
	BuildVariable = "_TRYOUT_WASM_BUILD"
	PackVariable  = "_TRYOUT_WASM_PACK"
)

// Heartbeat is how often, at least, a running program is reported on.
const Heartbeat = 500 * time.Millisecond

// MaxFetch is the most that one Fetch asks for.
const MaxFetch = 256 << 10

// An Order has one of its optional fields.
type Order struct {
	Job    uint64
	Load   string // the cache entry to get ready
	Start  *Start
	Answer *Answer
	Stop   bool // end the job soon, as Cancelled
}

// Start is a sandbox.Spec, as far as the worker needs it.
type Start struct {
	Entry      string
	Args, Env  []string
	Stdin      Blob
	Files      []Blob
	Live       bool
	Terminal   bool
	StopOnLack bool
	Collect    []string
	Limits     sandbox.Limits
}

// A Blob comes with its Data if it is small. Otherwise the worker fetches what the program reads.
type Blob struct {
	Name string
	Size int64
	Data []byte
}

// A Report brings output, and asks for at most one thing.
type Report struct {
	Job    uint64
	Output []Output
	// CPU is what the program has used so far. The last report has it in Done.
	CPU   time.Duration
	Fetch *Fetch
	Wait  *Wait
	Done  *Done
}

// Output is a piece of descriptor 1 or 2.
type Output struct {
	Stream int
	Data   []byte
}

// StdinBlob is the Blob of a Fetch that means prepared input. Others are indexes of Start.Files.
const StdinBlob = -1

// Fetch asks for part of a Blob.
type Fetch struct {
	Blob           int
	Offset, Length int64
}

// Wait asks for an Answer after Timeout or, with Input, as soon as live input comes or ends.
type Wait struct {
	Input   bool
	Timeout time.Duration
}

// An Answer lets the job go on.
type Answer struct {
	Data []byte
	End  bool // of live input
}

// Done ends a job.
type Done struct {
	Result Result
	Error  string // the worker's own failure
}

// Result is sandbox.Result without what the Runner measures, and with its files' content.
type Result struct {
	Stop          sandbox.Stop
	ExitCode      int
	Detail, Lacks string
	CPU           time.Duration
	Memory        int64
	Work          uint64
	Files         []Blob
}
