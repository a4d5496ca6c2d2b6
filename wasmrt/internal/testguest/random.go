package testguest

import "math/rand/v2"

// fieldBytes is the memory, from StackTop, in which a random guest works.
const fieldBytes = 1 << 10

// Random makes a guest that always ends, now and then with a trap, and prints the memory that it has used.
func Random(seed uint64) []byte {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	functions := make([]Code, 1+g.IntN(4))
	for i := range functions {
		g.firstCallee, g.functions = i+1, len(functions)
		functions[i] = Do(g.statements(2), g.statements(2), g.value(3))
	}
	functions[0] = Do(functions[0], Print(StackTop, 2*fieldBytes))
	return Module(functions...)
}

type generator struct {
	*rand.Rand
	firstCallee, functions int // a function calls only later ones
}

func (g generator) rarely() bool { return g.IntN(400) == 0 }

func (g generator) among(first, last byte) Code { return Code{first + byte(g.IntN(int(last-first)+1))} }

func (g generator) address(depth int) Code {
	if g.rarely() { // about the end of memory
		return Do(Pages<<16 - g.IntN(80))
	}
	return Do(g.value(depth), fieldBytes-1, And, StackTop, Add)
}

func (g generator) offset() Code { return Do("\x00", number(g.IntN(64))) }

func (g generator) value(depth int) Code {
	if depth <= 0 {
		return [...]Code{Do(int(g.Int32())), Do(g.IntN(9) - 4), Local(g.IntN(Locals)), Global(Spare)}[g.IntN(4)]
	}
	a, b := g.value(depth-1), g.value(g.IntN(depth))
	switch g.IntN(10) {
	case 0:
		return Do(g.address(depth-1), g.among(0x2c, 0x2f), g.offset()) // narrow loads
	case 1:
		return Do(a, b, g.among(0x46, 0x4f)) // comparisons
	case 2:
		if !g.rarely() {
			b = Do(b, 0xff, And, 1, Or)
		}
		return Do(a, b, g.among(0x6d, 0x70)) // divisions
	case 3:
		return Do(a, b, g.value(0), "\x1b") // select
	case 4:
		return Do(a, "\xac", b, "\xad", g.among(0x7c, 0x7e), "\xa7") // in 64 bits
	case 5: // as floats; abs and the unsigned conversions take constants from beside the code
		return Do(a, "\xb7", b, "\xb8", g.among(0xa0, 0xa2), "\x99\xfc\x03")
	case 6: // as vectors, shuffled by a constant
		lanes := make(Code, 16)
		for i := range lanes {
			lanes[i] = byte(g.IntN(32))
		}
		return Do(a, "\xfd\x11", b, "\xfd\x11\xfd\x0d", lanes, "\xfd\x1b\x02")
	case 7:
		return g.call()
	}
	return Do(a, b, [...]Code{g.among(0x6a, 0x6c), g.among(0x71, 0x78)}[g.IntN(2)])
}

func (g generator) call() Code {
	callee := g.firstCallee + g.IntN(g.functions-g.firstCallee+1)
	switch {
	case g.rarely():
		return Do(g.functions+1+g.IntN(2), CallIndirect) // null, or past the table
	case g.IntN(2) == 0:
		return Do(callee, CallIndirect)
	}
	return Call(callee)
}

func (g generator) statements(depth int) (out Code) {
	for range 1 + g.IntN(3) {
		out = append(out, g.statement(depth)...)
	}
	return out
}

// statement leaves the last locals, one for each depth, to count its loops.
func (g generator) statement(depth int) Code {
	counter := Locals - max(depth, 1)
	again := Do(Local(counter), 1, Sub, SetLocal(counter), Local(counter))
	switch kind := g.IntN(5 + 3*min(depth, 1)); {
	case g.rarely():
		return Do(g.value(1), If(Do(Unreachable), nil))
	case kind == 0:
		return Do(g.value(2), SetLocal(g.IntN(Locals-2)))
	case kind == 1:
		return Do(g.value(2), SetGlobal(Spare))
	case kind == 2:
		return Do(g.address(1), g.value(2), "\x36", g.offset())
	case kind == 3:
		return Do(g.address(1), g.address(1), g.IntN(100), MemoryCopy)
	case kind == 4:
		return Do(g.address(1), g.value(1), g.IntN(100), MemoryFill)
	case kind == 5:
		return Do(g.value(2), If(g.statements(depth-1), g.statements(depth-1)))
	case kind == 6:
		return Do(1+g.IntN(4), SetLocal(counter), While(g.statements(depth-1), again))
	}
	return Do(1+g.IntN(8), SetLocal(counter), g.interpreter(counter, again))
}

// interpreter is a loop around a switch, each of whose cases goes straight back to it.
func (g generator) interpreter(counter int, again Code) Code {
	count := 1 + g.IntN(24)
	var labels []Code
	for i := range count {
		labels = append(labels, number(i))
	}
	out := Do(Local(counter), Local(0), Add, 31, And, "\x0e", list(labels...), number(count-1))
	for i := range count {
		loop := count - 1 - i
		out = Do("\x02\x40", out, "\x0b", g.statement(0), again, "\x45\x0d", number(loop+1), "\x0c", number(loop))
	}
	return Do("\x02\x40\x03\x40", out, "\x0b\x0b")
}
