//go:build !linux && !windows

package native

import (
	"context"
	"errors"
	"runtime"

	"github.com/tryout-judge/tryout/sandbox"
)

var errUnsupported = errors.New("there is no native sandbox for " + runtime.GOOS)

// Init has nothing to do on this system.
func Init() {}

// A Runner cannot be made on this system.
type Runner struct{}

// New refuses.
func New(Options) (*Runner, error) { return nil, errUnsupported }

// Run refuses.
func (*Runner) Run(context.Context, sandbox.Spec) (sandbox.Result, error) {
	return sandbox.Result{}, errUnsupported
}

// Mode names the mechanisms in use.
func (*Runner) Mode() string { return "none" }

// Close has nothing to release.
func (*Runner) Close() error { return nil }

// Diagnose reports that there is no sandbox.
func Diagnose(context.Context) []Check {
	return []Check{{Name: "native sandbox", Detail: errUnsupported.Error(), Fix: "run Tryout on Linux or Windows for C, C++ and Java"}}
}
