package meter

// memory.copy and memory.fill become calls of the two functions written here. Short lengths, which are
// most, take a few overlapping loads and stores, where wazero would call Go's memmove once or many times.
// Long ones are charged, and cut into pieces so that Tick is called on the way.

const (
	shortBytes = 64
	pieceBytes = 1 << 20
)

// The parameters of both functions, and the local in which fill spreads its value.
const (
	localTarget = iota
	localSource // or the value to fill with
	localLength
	localSpread
)

// A width is a size of access, with its instructions.
type width struct {
	bytes       int32
	load, store code
	narrow      code // takes this much of a vector
}

func widths() []width {
	return []width{
		{16, code{opSIMD, simdLoad}, code{opSIMD, simdStore}, nil},
		{8, code{opI64Load}, code{opI64Store}, code{opSIMD, simdLane64, 0}},
		{4, code{opI32Load}, code{opI32Store}, code{opSIMD, simdLane32, 0}},
		{2, code{opI32Load16}, code{opI32Store16}, code{opSIMD, simdLane32, 0}},
		{1, code{opI32Load8}, code{opI32Store8}, code{opSIMD, simdLane32, 0}},
	}
}

// A place computes an address within the range that starts at a local.
type place func(start uint32) code

func fromStart(n int32) place {
	return func(start uint32) code { return code{}.get(start).i32(n).op(opI32Add) }
}

func fromEnd(n int32) place {
	return func(start uint32) code { return code{}.get(start).get(localLength).op(opI32Add).i32(n).op(opI32Sub) }
}

// short handles lengths from 1 to shortBytes and returns. move covers the range with accesses at the given places.
func short(move func(width, ...place) code) code {
	atLeast := func(n int32, then code) code {
		return code{}.get(localLength).i32(n).op(opI32GeU, opIf, typeEmpty).op(then...).op(opReturn, opEnd)
	}
	out := code{}.get(localLength).i32(shortBytes).op(opI32LeU, opIf, typeEmpty)
	out = out.op(atLeast(33, move(widths()[0], fromStart(0), fromStart(16), fromEnd(32), fromEnd(16)))...)
	for _, w := range widths() {
		out = out.op(atLeast(w.bytes, move(w, fromStart(0), fromEnd(w.bytes)))...)
	}
	return out.op(opEnd)
}

// long does operation on pieces, each chosen by piece, and then on what is left.
func (w *rewriter) long(operation, piece code) code {
	return code{opLoop, typeEmpty}.get(localLength).i32(pieceBytes).op(opI32GtU, opIf, typeEmpty).
		op(w.charge(code{}.i32(pieceBytes/BytesPerUnit))...).
		get(localLength).i32(pieceBytes).op(opI32Sub).set(localLength).
		op(piece...).with(opBr, 1).op(opEnd, opEnd).
		op(w.charge(code{}.get(localLength).i32(bytesPerUnitLog).op(opI32ShrU))...).
		get(localTarget).get(localSource).get(localLength).op(operation...).op(opEnd)
}

func advance(local uint32) code { return fromStart(pieceBytes)(local).set(local) }

func firstPiece(operation code) code {
	return code{}.get(localTarget).get(localSource).i32(pieceBytes).op(operation...).op(advance(localTarget)...)
}

func (w *rewriter) copyBody() code {
	move := func(size width, places ...place) code {
		var loads, stores code // all loads come first, because the ranges may overlap
		for _, at := range places {
			loads = loads.op(at(localTarget)...).op(at(localSource)...).op(size.load...).op(0, 0)
			stores = stores.op(size.store...).op(0, 0)
		}
		return loads.op(stores...)
	}
	operation := code{opMisc, miscMemoryCopy, 0, 0}
	piece := code{}.get(localTarget).get(localSource).op(opI32LeU, opIf, typeEmpty).
		op(firstPiece(operation)...).op(advance(localSource)...).
		op(opElse).
		op(fromEnd(0)(localTarget)...).op(fromEnd(0)(localSource)...).i32(pieceBytes).op(operation...).
		op(opEnd)
	return code{0}.op(short(move)...).op(w.long(operation, piece)...)
}

func (w *rewriter) fillBody() code {
	move := func(size width, places ...place) code {
		var stores code
		for _, at := range places {
			stores = stores.op(at(localTarget)...).get(localSpread).op(size.narrow...).op(size.store...).op(0, 0)
		}
		return stores
	}
	operation := code{opMisc, miscMemoryFill, 0}
	return code{1, 1, typeV128}.get(localSource).op(opSIMD, simdSplat8).set(localSpread).
		op(short(move)...).op(w.long(operation, firstPiece(operation))...)
}
