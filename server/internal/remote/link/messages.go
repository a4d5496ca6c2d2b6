package link

import (
	"time"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

// Versioned is the part of Terms and Presence that every version can read.
type Versioned struct {
	Version string
}

// Terms are what the server sets for all its workers.
type Terms struct {
	Versioned
	// Edition is new with every change.
	Edition  string
	Settings judge.Settings
	Rules    language.Rules
	Routes   []Route
	// Timeout is how long a worker may be silent.
	Timeout time.Duration
}

// Pulse is how often a worker gives a sign of life, so that a few may be lost within the timeout.
func Pulse(timeout time.Duration) time.Duration { return timeout / 5 }

// A Presence is a worker's account of itself.
type Presence struct {
	Versioned
	Name     string
	Started  time.Time
	Offers   []string
	Load     queue.Load
	Judged   int64
	Draining bool
}

// An Order is a job on the work queue.
type Order struct {
	ID string
	// Edition is that of the Terms when the job came.
	Edition string
	Share   string
	Job     parcel.Job
	// Live says that the job has live input, and Checking that its Observer wants every whole output.
	Live, Checking bool
}

// A Call is a worker's request about one attempt at a job. With none of its other fields, it begins the attempt.
type Call struct {
	Job, Attempt string

	Report *Report `cbor:",omitempty"`
	// Input asks for the live input from that offset on.
	Input *int `cbor:",omitempty"`
	// Want asks for the content with that digest to be put in the object store.
	Want string `cbor:",omitempty"`
	// Quit gives the job back.
	Quit *Quit `cbor:",omitempty"`
}

// PartSize is the most data in one message, and the object store's too. NATS allows 1 MiB unless it is told otherwise.
const PartSize = 128 << 10

// LeastPayload is the smallest max_payload that leaves room for what goes with a part.
const LeastPayload = 2 * PartSize

// A Report is part of an encoded list of Events. The next is sent only once it is answered, which holds a program back.
type Report struct {
	// Number counts the attempt's reports from 0, so that one which is repeated is taken once.
	Number int
	Data   []byte
	More   bool
}

// A Quit has a Fault unless the worker is only stopping.
type Quit struct {
	Fault string
	// Digest names content that the object store did not give whole.
	Digest string
}

// An Event is a call of a judge.Observer, or last the Verdict. One of its fields is set.
type Event struct {
	Compiling bool             `cbor:",omitempty"`
	Running   *int             `cbor:",omitempty"`
	Output    *Output          `cbor:",omitempty"`
	Case      *verdict.Case    `cbor:",omitempty"`
	Checking  *Checking        `cbor:",omitempty"`
	Verdict   *verdict.Verdict `cbor:",omitempty"`
}

// Output is what a free run printed.
type Output struct {
	Stream judge.Stream
	Data   []byte
}

// Checking is a test's whole output.
type Checking struct {
	Test, Group string
	Output      []byte
}

// An Answer is the server's to a Call.
type Answer struct {
	// Over says that the job has ended or was never this server's, and Superseded that JetStream has given it out again.
	Over       bool `cbor:",omitempty"`
	Superseded bool `cbor:",omitempty"`
	// Input is empty, without End, when nothing was typed for a while.
	Input []byte `cbor:",omitempty"`
	End   bool   `cbor:",omitempty"`
}
