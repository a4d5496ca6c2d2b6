package meter

// meter writes a function with its counters. recursive holds the callees that may lead back to it.
func (w *rewriter) meter(f function, recursive map[uint32]bool) code {
	out := code{}.op(f.locals...)
	step := w.charge(code{}.i32(1))
	for _, in := range splitBranches(f.body) {
		switch {
		case in.op == opLoop:
			out = out.op(in.raw...).op(step...)
		case in.op == opCallIndirect:
			out = out.op(step...).op(in.raw...)
		case in.op == opCall:
			if recursive[in.index] {
				out = out.op(step...)
			}
			out = out.with(opCall, w.moved(in.index))
		case in.op == opMisc && in.index == miscMemoryCopy:
			out = out.with(opCall, w.copy)
		case in.op == opMisc && in.index == miscMemoryFill:
			out = out.with(opCall, w.fill)
		case in.op == opMemoryGrow && w.bounded:
			out = out.with(opCall, w.grow)
		default:
			out = out.op(in.raw...)
		}
	}
	return out
}

// charge takes from the fuel what amount computes, and calls Tick if none is left.
func (w *rewriter) charge(amount code) code {
	fuel, tick := w.globals, w.imported
	return code{}.with(opGlobalGet, fuel).op(amount...).op(opI32Sub).with(opGlobalSet, fuel).
		with(opGlobalGet, fuel).i32(0).op(opI32LtS, opIf, typeEmpty).with(opCall, tick).op(opElse, opEnd)
}

// recursiveCalls finds, for each function, the callees that close a cycle in a depth-first walk of direct calls.
// Every cycle of direct calls has such an edge, so all other direct calls can go uncounted.
func recursiveCalls(functions []function, imported uint32) []map[uint32]bool {
	closing := make([]map[uint32]bool, len(functions))
	onPath := make([]bool, len(functions))
	var visit func(caller uint32)
	visit = func(caller uint32) {
		if closing[caller] != nil {
			return
		}
		closing[caller], onPath[caller] = map[uint32]bool{}, true
		for _, in := range functions[caller].body {
			if in.op != opCall || in.index < imported {
				continue
			}
			if callee := in.index - imported; onPath[callee] {
				closing[caller][in.index] = true
			} else {
				visit(callee)
			}
		}
		onPath[caller] = false
	}
	for i := range functions {
		visit(uint32(i))
	}
	return closing
}
