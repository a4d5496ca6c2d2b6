// Package languagetest gives tests a Builder on the real engines.
package languagetest

import (
	"sync"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

// Main must be the package's TestMain, because both engines start the test binary again as their helper.
func Main(m *testing.M) {
	native.Init()
	wasmtest.Main(m)
}

// One native runner serves all of a package's tests. Its helpers end with the process.
var nativeRunner = sync.OnceValues(func() (sandbox.Runner, error) { return native.New(native.Options{}) })

// Options are those of a Builder with both engines, for a test to change.
func Options(tb testing.TB) language.Options {
	tb.Helper()
	return language.Options{
		Catalog: language.Builtin(), Wasm: wasmtest.Runner(tb), Native: nativeRunner,
		CompileTime: 30 * time.Second, CompileMemory: 1 << 30,
	}
}

// Builder returns a Builder with both engines.
func Builder(tb testing.TB) *language.Builder {
	tb.Helper()
	return language.NewBuilder(Options(tb))
}
