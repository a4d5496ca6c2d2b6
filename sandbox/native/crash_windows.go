package native

import (
	"cmp"
	"fmt"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/internal/win32"
	"github.com/tryout-judge/tryout/sandbox/native/internal/crash"
)

// Exit codes for crashes are those that Linux gives: 128 plus the signal.
const (
	illegalCode  = 132
	abortedCode  = 134
	busCode      = 135
	divisionCode = 136
	killedCode   = 137
	addressCode  = 139
)

// conclude puts together why the watcher stopped a program, if it did, how it exited and what it used.
func conclude(stop sandbox.Stop, exitCode uint32, usage win32.Usage, limits sandbox.Limits) sandbox.Result {
	result := explain(windows.NTStatus(exitCode))
	passed := cmp.Or(stop, limitPassed(usage, limits))
	switch {
	// The stack may use all the memory, so endless recursion passes both limits at once.
	case passed == "" || passed == sandbox.MemoryLimit && result.Stop == sandbox.StackOverflow:
	case stop == "":
		result.Stop, result.Detail = passed, ""
	default:
		result = sandbox.Result{Stop: stop, ExitCode: killedCode}
	}
	result.CPU, result.Memory = usage.CPU, usage.PeakMemory
	if result.Stop == sandbox.MemoryLimit {
		result.Memory = max(result.Memory, limits.Memory)
	}
	return result
}

// explain reads an exit code, which after an unhandled exception is that exception's status.
func explain(status windows.NTStatus) sandbox.Result {
	crashed := func(code int, detail string) sandbox.Result {
		return sandbox.Result{Stop: sandbox.Crashed, ExitCode: code, Detail: detail}
	}
	switch status {
	case windows.STATUS_STACK_OVERFLOW:
		return sandbox.Result{Stop: sandbox.StackOverflow, ExitCode: addressCode, Detail: crash.StackOverflow}
	case windows.STATUS_NO_MEMORY, windows.STATUS_COMMITMENT_LIMIT:
		return sandbox.Result{Stop: sandbox.MemoryLimit, ExitCode: killedCode}
	case windows.STATUS_ACCESS_VIOLATION, windows.STATUS_GUARD_PAGE_VIOLATION:
		return crashed(addressCode, crash.BadAddress)
	case windows.STATUS_INTEGER_DIVIDE_BY_ZERO, windows.STATUS_INTEGER_OVERFLOW, windows.STATUS_FLOAT_DIVIDE_BY_ZERO:
		return crashed(divisionCode, crash.BadDivision)
	case windows.STATUS_STACK_BUFFER_OVERRUN, windows.STATUS_HEAP_CORRUPTION, windows.STATUS_FATAL_APP_EXIT:
		return crashed(abortedCode, crash.Aborted)
	case windows.STATUS_DATATYPE_MISALIGNMENT, windows.STATUS_IN_PAGE_ERROR:
		return crashed(busCode, crash.BusError)
	case windows.STATUS_ILLEGAL_INSTRUCTION, windows.STATUS_PRIVILEGED_INSTRUCTION, windows.STATUS_BREAKPOINT:
		return crashed(illegalCode, crash.IllegalInstruction)
	case windows.STATUS_DLL_NOT_FOUND, windows.STATUS_ENTRYPOINT_NOT_FOUND:
		return crashed(abortedCode, "a library that the program needs is not in the sandbox: link it statically")
	}
	// This leaves out the small negative numbers that programs return.
	const systemErrors = 0xc000
	if status>>16 == systemErrors {
		return crashed(abortedCode, fmt.Sprintf("ended by Windows with status 0x%08X", uint32(status)))
	}
	return sandbox.Result{Stop: sandbox.Exited, ExitCode: int(int32(status))}
}
