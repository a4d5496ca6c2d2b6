package relayout

import "golang.org/x/arch/x86/x86asm"

// tidy shortens the few sequences that wazero emits at every check.
func (b *block) tidy() {
	kept := b.code[:0]
	for _, in := range b.code {
		if in.trap != nil && in.trap.guardsAccess() {
			kept = sumInOne(dropContextCopy(kept, in.trap))
		}
		kept = append(kept, in)
	}
	b.code = kept
}

// guardsAccess reports whether the trap is for an address outside memory, or for a bad indirect call.
func (t trap) guardsAccess() bool {
	const outOfMemory, outOfTable, wrongType = 4, 7, 9 // wazero's exit codes
	return t.code == outOfMemory || t.code >= outOfTable && t.code <= wrongType
}

func isWideCopy(in instruction) bool {
	return in.Op == x86asm.MOV && isWide(in.Args[0]) && isWide(in.Args[1])
}

// dropContextCopy removes the first of "mov t, context; cmp x, y" before a trap. t is made for that trap alone.
func dropContextCopy(code []instruction, t *trap) []instruction {
	n := len(code)
	if n < 2 || code[n-1].Op != x86asm.CMP || !isWideCopy(code[n-2]) || number(code[n-2].Args[0]) != t.context || names(code[n-1], t.context) {
		return code
	}
	t.context = number(code[n-2].Args[1])
	return append(code[:n-2], code[n-1])
}

func names(in instruction, register int) bool {
	for _, arg := range in.Args {
		if m, ok := arg.(x86asm.Mem); number(arg) == register || ok && (number(m.Base) == register || number(m.Index) == register) {
			return true
		}
	}
	return false
}

// sumInOne turns "mov end, address; add end, size" into one lea, where a comparison then sets the flags anew.
func sumInOne(code []instruction) []instruction {
	i := len(code) - 1
	if i < 0 || code[i].Op != x86asm.CMP {
		return code
	}
	for i--; i >= 0 && code[i].Op == x86asm.MOV; {
		i--
	}
	if i < 1 || code[i].Op != x86asm.ADD || !isWideCopy(code[i-1]) || code[i-1].Args[0] != code[i].Args[0] {
		return code
	}
	size, isConstant := code[i].Args[1].(x86asm.Imm)
	if !isConstant {
		return code
	}
	code[i-1] = instruction{raw: withMemory(nil, rexWide, opLEA, number(code[i].Args[0]), number(code[i-1].Args[1]), int32(size))}
	return append(code[:i], code[i+1:]...)
}
