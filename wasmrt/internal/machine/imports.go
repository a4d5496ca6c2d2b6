package machine

import (
	"context"
	"errors"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/internal/meter"
	"github.com/tryout-judge/tryout/wasmrt/internal/wasi"
)

const longestLack = 200

type callKey struct{}

// newRuntime makes a runtime that keeps machine code in codeDir and has all that a guest may import.
func newRuntime(ctx context.Context, codeDir string) (wazero.Runtime, error) {
	cache, err := wazero.NewCompilationCacheWithDir(codeDir)
	if err != nil {
		return nil, err
	}
	runtime := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigCompiler().WithCompilationCache(cache).WithDebugInfoEnabled(false))

	system := runtime.NewHostModuleBuilder(wasi.Module)
	for _, f := range wasi.Functions() {
		define(system, f.Name, f.Params, f.Returns(), func(c *call, args []uint64) uint64 {
			return uint64(c.systemCall(f, args))
		})
	}
	own := runtime.NewHostModuleBuilder(meter.TickModule)
	for _, f := range []struct {
		name, params string
		call         func(*call, []uint64)
	}{
		{meter.Tick, "", (*call).tick},
		{"lacks", "ii", (*call).noteLack},
		{"output_buffer", "ii", (*call).noteBuffer},
		{"stack_overflow", "", func(*call, []uint64) { Halt(sandbox.StackOverflow) }},
	} {
		define(own, f.name, f.params, false, func(c *call, args []uint64) uint64 {
			f.call(c, args)
			return 0
		})
	}
	for _, module := range []wazero.HostModuleBuilder{system, own} {
		if _, err := module.Instantiate(ctx); err != nil {
			return nil, errors.Join(err, runtime.Close(ctx))
		}
	}
	return runtime, nil
}

func define(module wazero.HostModuleBuilder, name, letters string, returns bool, function func(*call, []uint64) uint64) {
	var params, results []api.ValueType
	for _, letter := range letters {
		params = append(params, map[rune]api.ValueType{'i': api.ValueTypeI32, 'I': api.ValueTypeI64}[letter])
	}
	if returns {
		results = append(results, api.ValueTypeI32)
	}
	module.NewFunctionBuilder().WithGoFunction(api.GoFunc(func(ctx context.Context, stack []uint64) {
		for i, param := range params {
			if param == api.ValueTypeI32 { // wazero leaves the upper half undefined
				stack[i] = uint64(uint32(stack[i]))
			}
		}
		if result := function(ctx.Value(callKey{}).(*call), stack); returns {
			stack[0] = result
		}
	}), params, results).Export(name)
}

func (c *call) noteLack(args []uint64) {
	if c.lacks == "" {
		c.lacks = strings.ToValidUTF8(string(c.bytes().Slice(args[0], min(args[1], longestLack))), "")
	}
	if c.stopOnLack {
		Halt(sandbox.Lacking)
	}
}

func (c *call) noteBuffer(args []uint64) {
	if fd := args[0]; fd < uint64(len(c.buffers)) {
		c.buffers[fd] = args[1]
	}
}
