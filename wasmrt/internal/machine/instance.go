package machine

import (
	"context"
	"errors"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/internal/meter"
	"github.com/tryout-judge/tryout/wasmrt/internal/snapshot"
)

// maxMemory is two pages short of 4 GiB: wazero keeps the size in 32 bits, and sync asks for one page more.
const maxMemory = 1<<32 - 2*snapshot.PageSize

// shallowWork is too little to recurse far. After more, wazero's stack may be tens of megabytes, and is let go.
const shallowWork = 100_000

// An Instance is a guest as it was when warmed, ready for one run.
type Instance struct {
	image   *Image
	module  api.Module
	globals []api.MutableGlobal
	fuel    api.MutableGlobal
	entry   api.Function // holds wazero's stack, which the guest cannot read

	memory  *snapshot.Memory
	ceiling int  // the size beyond which memory may not grow
	refused bool // it tried to
	syncing bool
}

func (im *Image) instantiate(ceiling int) (*Instance, error) {
	memory, err := im.snapshot.Map(ceiling)
	if err != nil {
		return nil, err
	}
	in := &Instance{image: im, memory: memory, ceiling: memory.Capacity()}
	ctx := experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(
		func(_, _ uint64) experimental.LinearMemory { return (*linearMemory)(in) }))
	if in.module, err = im.runtime.InstantiateModule(ctx, im.compiled, wazero.NewModuleConfig().WithName("").WithStartFunctions()); err != nil {
		return nil, errors.Join(err, memory.Close())
	}
	in.fuel = in.module.ExportedGlobal(meter.Fuel).(api.MutableGlobal)
	for _, global := range im.state.Globals {
		in.globals = append(in.globals, in.module.ExportedGlobal(global.Name).(api.MutableGlobal))
	}
	return in, nil
}

// Run runs the program. The error is for a fault of ours.
func (in *Instance) Run(p Program) (Outcome, error) {
	state := in.image.state
	for i, global := range in.globals {
		global.Set(state.Globals[i].Value)
	}
	if in.entry == nil {
		in.entry = in.module.ExportedFunction("tryout_run")
	}
	outcome, err := newCall(in, p, state.Buffers).invoke(in.entry)
	if outcome.Work > shallowWork {
		in.entry = nil
	}
	outcome.Memory = int64(len(in.memory.Bytes()) - state.Offset)
	if in.refused && !outcome.Succeeded() && outcome.Stop != sandbox.Cancelled {
		outcome.Stop, outcome.Detail = sandbox.MemoryLimit, ""
	}
	return outcome, err
}

// outOfStack reports whether the C stack, which grows down to address zero, has run off its end.
func (in *Instance) outOfStack() bool {
	if len(in.globals) == 0 {
		return false
	}
	pointer := api.DecodeU32(in.globals[0].Get())
	return pointer < stackSlack || pointer > uint32(in.image.state.Globals[0].Value)
}

// reset undoes a run. The rewriter has proved that there is nothing to undo but memory and globals, which Run sets.
func (in *Instance) reset() error {
	in.refused = false
	if err := in.memory.Reset(); err != nil {
		return err
	}
	return in.sync()
}

// sync tells wazero the memory's place and size. It has no call to shrink a memory,
// but on a request to grow it adopts whatever the allocator returns.
func (in *Instance) sync() error {
	in.syncing = true
	in.module.Memory().Grow(1)
	in.syncing = false
	ours := in.memory.Bytes()
	if theirs, _ := in.module.Memory().Read(0, in.module.Memory().Size()); len(theirs) != len(ours) || &theirs[0] != &ours[0] {
		return errors.New("wazero kept a guest's old memory")
	}
	return nil
}

func (in *Instance) close() error {
	return errors.Join(in.module.Close(context.Background()), in.memory.Close())
}

// linearMemory is an Instance as wazero's allocator.
type linearMemory Instance

func (m *linearMemory) Reallocate(size uint64) []byte {
	if !m.syncing && (size > uint64(m.ceiling) || m.memory.Grow(int(size)) != nil) {
		m.refused = true
		return nil
	}
	return m.memory.Bytes()
}

func (*linearMemory) Free() {}
