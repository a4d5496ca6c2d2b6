package relayout

import (
	"slices"

	"golang.org/x/arch/x86/x86asm"
)

func (f *function) arrange() {
	for _, b := range f.blocks {
		b.tidy()
	}
	f.skipJumps()
	reached := f.reachable()
	var hot, cold []*block
	for _, b := range f.blocks {
		switch {
		case !reached[b]:
		case b != f.blocks[0] && slices.ContainsFunc(b.code, callsHost):
			cold = append(cold, b)
		default:
			hot = append(hot, b)
		}
	}
	f.blocks = append(hot, cold...)
}

// callsHost tells by the operand: wazero calls imports, and asks for more stack, through memory.
func callsHost(in instruction) bool {
	_, throughMemory := in.Args[0].(x86asm.Mem)
	return in.Op == x86asm.CALL && throughMemory
}

// skipJumps leads every jump past blocks that only jump on.
func (f *function) skipJumps() {
	for _, b := range f.blocks {
		for _, exit := range b.exits() {
			for hops := 0; len((*exit).code) == 0 && (*exit).taken == nil && hops < len(f.blocks); hops++ {
				*exit = (*exit).next
			}
		}
	}
}

// reachable finds the blocks to which there is a way.
func (f *function) reachable() map[*block]bool {
	reached := map[*block]bool{f.blocks[0]: true}
	for pending := []*block{f.blocks[0]}; len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, exit := range b.exits() {
			if !reached[*exit] {
				reached[*exit], pending = true, append(pending, *exit)
			}
		}
	}
	return reached
}
