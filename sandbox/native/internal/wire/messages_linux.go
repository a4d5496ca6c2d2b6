// Package wire is what the server and a box's warden say to each other.
//
// The server sends one Setup, which a Report answers, and then any number of Requests, one at a time.
// A Request is answered by Reports, of which the last is Final. File contents follow their message as
// plain bytes. On a pipe of its own, the server writes the Serial of a run to stop it, and
// closing that pipe ends the box.
package wire

import (
	"errors"
	"syscall"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/view"
)

// The descriptors that a warden is born with.
const (
	LinkFD = 3
	StopFD = 4
)

// GuestID is the user and group of a program, as seen inside its box.
const GuestID = 1000

// MaxStretch bounds a run at this many times its wall-clock limit. Up to there,
// the time that a program waits for a core on a busy machine does not count.
const MaxStretch = 10

// Setup describes a box for its whole life.
type Setup struct {
	View view.View
}

// A Request starts a run. The three standard descriptors travel with it.
type Request struct {
	Serial    uint64
	Path      string
	Args, Env []string
	// Program is the file of the work folder that Path names, if it names one.
	// Its content comes before that of Files, unless the box has Kept it from the last run.
	Program    *File
	Kept       bool
	Files      []File
	Collect    []string
	Limits     sandbox.Limits
	ReportIdle bool
}

// A File announces Size bytes of content.
type File struct {
	Name       string
	Size       int64
	Executable bool
}

// A Report tells of a change of idleness or, when Final, of the end of a run.
type Report struct {
	Idle    bool
	Final   bool
	Failure *Failure

	Stop      sandbox.Stop
	ExitCode  int
	Detail    string
	CPU, Wall time.Duration
	Memory    int64
	Stored    int64  // bytes of files, which the box frees only after this report
	Unflushed []byte // what the program's C library still held for stdout when it was killed
	Files     []File
}

// A Stage is one mechanism of the sandbox.
type Stage string

// The stages, in the order in which a run reaches them.
const (
	Namespaces Stage = "namespaces"
	Mounts     Stage = "file system"
	Filter     Stage = "system call filter"
	Tracing    Stage = "process tracing"
	Starting   Stage = "starting a program"
)

// A Failure is an error of the sandbox itself, in a form that crosses the wire.
type Failure struct {
	Stage   Stage
	Message string
	Errno   syscall.Errno
}

// Fail records that err happened at a stage. It returns nil for nil, and a Failure as it is.
func Fail(stage Stage, err error) *Failure {
	if err == nil {
		return nil
	}
	failure := &Failure{Stage: stage, Message: err.Error()}
	if !errors.As(err, &failure) {
		errors.As(err, &failure.Errno)
	}
	return failure
}

func (f *Failure) Error() string { return string(f.Stage) + ": " + f.Message }

func (f *Failure) Unwrap() error { return f.Errno }
