package meter

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opSelectTyped  = 0x1c
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opI32Load      = 0x28
	opI64Load      = 0x29
	opI32Load8     = 0x2d
	opI32Load16    = 0x2f
	opI32Store     = 0x36
	opI64Store     = 0x37
	opI32Store8    = 0x3a
	opI32Store16   = 0x3b
	opI64Store32   = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32LtS       = 0x48
	opI32LtU       = 0x49
	opI32GtU       = 0x4b
	opI32LeU       = 0x4d
	opI32GeU       = 0x4f
	opI32Add       = 0x6a
	opI32Sub       = 0x6b
	opI32ShrU      = 0x76
	opI64Extend32  = 0xc4
	opMisc         = 0xfc
	opSIMD         = 0xfd

	miscLastTruncation = 7
	miscMemoryCopy     = 10
	miscMemoryFill     = 11

	simdLoad   = 0
	simdStore  = 11
	simdSplat8 = 15
	simdLane32 = 27
	simdLane64 = 29

	typeEmpty = 0x40
	typeFunc  = 0x60
	typeV128  = 0x7b
	typeF64   = 0x7c
	typeI32   = 0x7f
)

// An instruction is decoded only as far as the rewriter needs.
type instruction struct {
	op    byte
	index uint32 // of the function, variable or label; after a prefix, of the operation
	raw   []byte
}

// instruction accepts a fixed list. None on it changes a table or a segment,
// which proves that memory and globals are all the state that an instance has.
func (r *reader) instruction() instruction {
	mark := r.rest
	in := instruction{op: r.byte()}
	switch op := in.op; {
	case op == opUnreachable, op == opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect,
		op >= opI32Eqz && op <= opI64Extend32:
	case op >= opBlock && op <= opIf, op == opI32Const, op == opI64Const:
		r.signed()
	case op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= opGlobalSet, op == opMemorySize, op == opMemoryGrow:
		in.index = r.u32()
	case op == opBrTable:
		for range r.count() + 1 {
			r.u32()
		}
	case op == opCallIndirect, op >= opI32Load && op <= opI64Store32:
		r.u32()
		r.u32()
	case op == opSelectTyped:
		r.sized()
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opMisc:
		in.index = r.u32()
		r.miscImmediates(in.index)
	case op == opSIMD:
		in.index = r.u32()
		r.simdImmediates(in.index)
	default:
		r.unsupported("instruction %#x", op)
	}
	in.raw = r.since(mark)
	return in
}

func (r *reader) miscImmediates(operation uint32) {
	switch {
	case operation <= miscLastTruncation:
	case operation == miscMemoryCopy:
		r.take(2)
	case operation == miscMemoryFill:
		r.take(1)
	default:
		r.unsupported("instruction %#x %d", opMisc, operation)
	}
}

func (r *reader) simdImmediates(operation uint32) {
	switch {
	case operation <= simdStore, operation == 92, operation == 93: // loads and stores
		r.u32()
		r.u32()
	case operation == 12, operation == 13: // const and shuffle
		r.take(16)
	case operation >= 21 && operation <= 34: // one lane
		r.take(1)
	case operation >= 84 && operation <= 91: // one lane in memory
		r.u32()
		r.u32()
		r.take(1)
	}
}
