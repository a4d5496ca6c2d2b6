package meter

// The i32 globals that a bounded module exports beside Fuel.
const (
	Ceiling = "tryout:ceiling" // the number of pages beyond which memory does not grow
	Refused = "tryout:refused" // becomes 1 when it was asked to
)

// RewriteBounded is Rewrite for a host that has no say in memory.grow, as a browser has none.
// The module's memory and its own globals are laid out as Rewrite's are, so one snapshot serves both.
func RewriteBounded(binary []byte) (Module, error) { return rewrite(binary, true) }

func growBody(ceiling, refused uint32) code {
	const pages = 0
	// The first comparison keeps the sum in the second from wrapping round.
	return code{0}.get(pages).with(opGlobalGet, ceiling).op(opI32GtU).
		get(pages).op(opMemorySize, 0, opI32Add).with(opGlobalGet, ceiling).op(opI32GtU).
		op(opI32Add, opIf, typeEmpty).i32(1).with(opGlobalSet, refused).i32(-1).op(opReturn, opEnd).
		get(pages).op(opMemoryGrow, 0, opEnd)
}
