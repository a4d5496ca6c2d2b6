package verdict

// Status is the outcome of a case, a group or a whole run.
type Status string

// The statuses of the public contract.
const (
	OK                  Status = "OK" // ran, with nothing to compare
	Accepted            Status = "AC"
	Partial             Status = "PARTIAL"
	WrongAnswer         Status = "WA"
	TimeLimitExceeded   Status = "TLE"
	MemoryLimitExceeded Status = "MLE"
	OutputLimitExceeded Status = "OLE"
	RuntimeError        Status = "RE"
	CompileError        Status = "CE"
	SandboxViolation    Status = "SANDBOX_VIOLATION"
	Cancelled           Status = "CANCELLED"
	Skipped             Status = "SKIPPED"
	SystemError         Status = "SE" // our fault or the checker's, never the student's
)

// Passed reports whether nothing at all went wrong.
func (s Status) Passed() bool {
	return s == OK || s == Accepted
}

// Engine names where a program ran.
type Engine string

// The two engines.
const (
	Wasm   Engine = "wasm"
	Native Engine = "native"
)
