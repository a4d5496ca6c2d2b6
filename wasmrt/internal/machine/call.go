package machine

import (
	"context"
	"errors"
	"strings"

	"github.com/tetratelabs/wazero/api"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/internal/meter"
	"github.com/tryout-judge/tryout/wasmrt/internal/wasi"
)

const (
	// quantum is the work between two checks. A unit takes a few nanoseconds.
	quantum = 50_000
	// callCost is the work that a system call counts for, besides its bytes.
	callCost = 32

	exitAbort    = 128 + 6
	exitSegfault = 128 + 11
	// stackSlack is more than the frame of a function that uses the stack without moving its pointer.
	stackSlack = 64 << 10
)

// A call is one entry into an instance.
type call struct {
	Host
	instance *Instance
	system   *wasi.System

	work, checked uint64 // checked is what work was at the last check
	writing       bool
	buffers       [3]uint64 // by descriptor, the address of its output buffer's header
	lacks         string
	stopOnLack    bool
}

func newCall(instance *Instance, p Program, buffers [3]uint64) *call {
	c := &call{Host: p.Host, instance: instance, buffers: buffers, stopOnLack: p.StopOnLack}
	c.system = wasi.New(wasi.Config{Host: c, Args: p.Args, Env: p.Env, FS: p.FS, Stdin: p.Stdin, Terminal: p.Terminal})
	return c
}

func (c *call) bytes() wasi.Memory { return c.instance.memory.Bytes() }

// refuel books the fuel that the guest has used. The guest then runs a whole quantum before its next tick.
func (c *call) refuel() {
	c.work += uint64(quantum - int64(api.DecodeI32(c.instance.fuel.Get())))
	c.instance.fuel.Set(quantum)
}

func (c *call) tick([]uint64) {
	c.refuel()
	c.check()
}

func (c *call) check() {
	c.checked = c.work
	c.Check()
}

func (c *call) systemCall(f wasi.Function, args []uint64) wasi.Errno {
	c.refuel()
	errno := f.Call(c.system, c.bytes(), args)
	c.writing = false
	c.Charge(callCost * meter.BytesPerUnit)
	return errno
}

func (c *call) Charge(bytes int) {
	c.work += uint64(bytes / meter.BytesPerUnit)
	if c.work-c.checked >= quantum && !c.writing {
		c.check()
	}
}

// Write puts off the next check to the end of the call: the guest has taken all of it out of its buffer.
func (c *call) Write(stream int, p []byte) {
	c.writing = true
	c.Host.Write(stream, p)
}

func (c *call) Exit(code int) { panic(halt{stop: sandbox.Exited, exitCode: code}) }

func (c *call) invoke(function api.Function) (Outcome, error) {
	if function == nil {
		return Outcome{}, errors.New("the guest lacks one of the exports that start it")
	}
	c.instance.fuel.Set(quantum)
	var result [1]uint64
	err := function.CallWithStack(context.WithValue(context.Background(), callKey{}, c), result[:])
	c.refuel()
	if err == nil {
		err = halt{stop: sandbox.Exited, exitCode: int(result[0])}
	}
	ended, err := c.explain(err)
	outcome := Outcome{Result: ended}
	outcome.Work, outcome.Lacks = c.work, c.lacks
	if ended.Stop != sandbox.Exited {
		outcome.Unwritten = c.unwritten()
	}
	return outcome, err
}

// explain turns what ended a call into facts. wazero's traps have no exported type, only their words.
func (c *call) explain(err error) (sandbox.Result, error) {
	overflow := sandbox.Result{Stop: sandbox.StackOverflow, ExitCode: exitSegfault, Detail: "stack overflow"}
	if h, ok := errors.AsType[halt](err); ok {
		if h.stop == sandbox.StackOverflow {
			return overflow, nil
		}
		return sandbox.Result{Stop: h.stop, ExitCode: h.exitCode & 0xff}, nil
	}
	if errors.Is(err, wasi.ErrFault) {
		return sandbox.Result{Stop: sandbox.Crashed, ExitCode: exitSegfault, Detail: wasi.ErrFault.Error()}, nil
	}
	firstLine, _, _ := strings.Cut(err.Error(), "\n")
	switch trap, isTrap := strings.CutPrefix(firstLine, "wasm error: "); {
	case trap == "stack overflow", trap == "out of bounds memory access" && c.instance.outOfStack():
		return overflow, nil
	case trap == "unreachable":
		return sandbox.Result{Stop: sandbox.Crashed, ExitCode: exitAbort, Detail: "aborted"}, nil
	case isTrap:
		return sandbox.Result{Stop: sandbox.Crashed, ExitCode: exitSegfault, Detail: trap}, nil
	}
	return sandbox.Result{}, err
}

func (c *call) unwritten() (buffers [3][]byte) {
	for fd, header := range c.buffers {
		if header != 0 {
			buffers[fd] = c.bytes().Vector(header)
		}
	}
	return buffers
}
