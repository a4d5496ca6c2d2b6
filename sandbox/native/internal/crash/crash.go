// Package crash puts the ways in which a program dies in a student's words, the same on every system.
package crash

// The causes that students meet most.
const (
	StackOverflow      = "stack overflow: recursion too deep, or a local array too large"
	BadAddress         = "segmentation fault: an index out of range, or a null or dangling pointer"
	BadDivision        = "division by zero, or a division whose result does not fit"
	Aborted            = "aborted: a failed assertion, an uncaught exception or a damaged heap"
	BusError           = "bus error: access to memory that is misaligned or no longer there"
	IllegalInstruction = "illegal instruction: often a function that ends without returning a value"
)
