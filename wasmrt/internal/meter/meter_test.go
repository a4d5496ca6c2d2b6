package meter_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/tryout-judge/tryout/wasmrt/internal/meter"
	g "github.com/tryout-judge/tryout/wasmrt/internal/testguest"
)

// What rewritten modules do when they run is tested in package machine.

func TestVersionFollowsTheOutput(t *testing.T) {
	hash := sha256.New()
	for _, module := range [][]byte{g.Random(1), g.Random(2), g.Random(3), g.Module(g.Call(0))} {
		metered, err := meter.Rewrite(module)
		if err != nil {
			t.Fatal(err)
		}
		hash.Write(metered.Binary)
	}
	if want := fmt.Sprintf("%.4x", hash.Sum(nil)); meter.Version != want {
		t.Errorf("the output has changed: set Version to %q", want)
	}
}

func TestRefusesStateThatCannotBeReset(t *testing.T) {
	for name, module := range map[string][]byte{
		"table.set":      g.Module(g.Do("\x26\x00")),
		"table.grow":     g.Module(g.Do("\xfc\x0f\x00")),
		"table.fill":     g.Module(g.Do("\xfc\x11\x00")),
		"table.copy":     g.Module(g.Do("\xfc\x0e\x00\x00")),
		"table.init":     g.Module(g.Do("\xfc\x0c\x00\x00")),
		"elem.drop":      g.Module(g.Do("\xfc\x0d\x00")),
		"data.drop":      g.Module(g.Do("\xfc\x09\x00")),
		"a tail call":    g.Module(g.Do("\x12\x01")),
		"a start":        append(g.Module(g.Do(0)), 8, 1, 1),
		"passive data":   append(g.Module(g.Do(0)), 11, 3, 1, 1, 0),
		"a host's table": append(g.Module(g.Do(0)), 2, 7, 1, 0, 0, 1, 0x70, 0, 0),
	} {
		if _, err := meter.Rewrite(module); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAGuestCannotRefuelItself(t *testing.T) {
	if _, err := meter.Rewrite(g.Module(g.Do(1000, g.SetGlobal(g.Spare+1), 0))); err == nil {
		t.Error("a module that sets the global after its own was accepted")
	}
}

func FuzzRewriteDoesNotPanic(f *testing.F) {
	for seed := range uint64(5) {
		module := g.Random(seed)
		f.Add(module)
		f.Add(module[:len(module)/2])
	}
	f.Fuzz(func(t *testing.T, module []byte) {
		if metered, err := meter.Rewrite(module); err == nil && !bytes.HasPrefix(metered.Binary, module[:8]) {
			t.Error("the output is no module")
		}
	})
}

func FuzzValidCodeStaysValid(f *testing.F) {
	f.Add([]byte(g.Do(g.While(1), g.Call(0))))
	f.Add([]byte(g.Do(0, 1, 2, g.MemoryCopy, 0, g.CallIndirect)))
	f.Add([]byte(g.Do(0, "\xfd\x00\x00\x00\xfd\x15\x03")))
	f.Fuzz(func(t *testing.T, body []byte) {
		module := g.Module(body)
		metered, err := meter.Rewrite(module)
		if err != nil {
			return
		}
		runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
		defer runtime.Close(t.Context())
		if _, err := runtime.CompileModule(t.Context(), module); err != nil {
			return
		}
		if _, err := runtime.CompileModule(t.Context(), metered.Binary); err != nil {
			t.Fatal(err)
		}
	})
}
