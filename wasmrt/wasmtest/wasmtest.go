// Package wasmtest gives tests a real wasmrt.Runner.
//
//	func TestMain(m *testing.M) { wasmtest.Main(m) }
package wasmtest

import (
	"fmt"
	"os"
	"testing"

	"github.com/tryout-judge/tryout/wasmrt"
)

// workerArg is no flag of package testing, so a test binary that lacks Main refuses it at once.
const workerArg = "-wasmtest.worker-needs-wasmtest.Main"

// Main runs the tests or, in a process that a Runner has started, is its worker. It does not return.
func Main(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != workerArg {
		os.Exit(m.Run())
	}
	if err := wasmrt.ServeWorker(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// Options are those of a Runner whose worker is this test binary, and whose cache is the user's.
func Options() wasmrt.Options {
	return wasmrt.Options{WorkerArgs: []string{workerArg}}
}

// Runner returns a Runner that is closed when the test ends.
func Runner(tb testing.TB) *wasmrt.Runner {
	tb.Helper()
	runner, err := wasmrt.New(Options())
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := runner.Close(); err != nil {
			tb.Error(err)
		}
	})
	return runner
}
