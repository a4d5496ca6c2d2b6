package meter_test

import (
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/tryout-judge/tryout/wasmrt/internal/meter"
)

// growing has one page, and exports a function "g" that is memory.grow.
const growing = "\x00asm\x01\x00\x00\x00" + "\x01\x06\x01\x60\x01\x7f\x01\x7f" + "\x03\x02\x01\x00" + "\x05\x03\x01\x00\x01" +
	"\x07\x05\x01\x01g\x00\x00" + "\x0a\x08\x01\x06\x00\x20\x00\x40\x00\x0b"

func TestABoundedModuleGrowsToItsCeilingAndNotesARefusal(t *testing.T) {
	metered, err := meter.RewriteBounded([]byte(growing))
	if err != nil {
		t.Fatal(err)
	}
	ctx := t.Context()
	runtime := wazero.NewRuntime(ctx)
	defer runtime.Close(ctx)
	if _, err := runtime.NewHostModuleBuilder(meter.TickModule).NewFunctionBuilder().WithFunc(func() {}).Export(meter.Tick).Instantiate(ctx); err != nil {
		t.Fatal(err)
	}
	module, err := runtime.Instantiate(ctx, metered.Binary)
	if err != nil {
		t.Fatal(err)
	}
	module.ExportedGlobal(meter.Ceiling).(api.MutableGlobal).Set(5)
	refused := module.ExportedGlobal(meter.Refused).(api.MutableGlobal)
	for _, step := range []struct{ pages, before int32 }{{2, 1}, {3, -1}, {-1, -1}, {2, 3}, {0, 5}, {1, -1}} {
		refused.Set(0)
		got, err := module.ExportedFunction("g").Call(ctx, api.EncodeI32(step.pages))
		if err != nil || api.DecodeI32(got[0]) != step.before || (refused.Get() == 1) != (step.before < 0) {
			t.Errorf("growing by %d gave %v, refused %d, %v; want %d", step.pages, got, refused.Get(), err, step.before)
		}
	}
}
