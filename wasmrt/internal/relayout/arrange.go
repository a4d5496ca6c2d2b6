package relayout

import (
	"slices"

	"golang.org/x/arch/x86/x86asm"
)

const (
	// A block that this many others jump to, on a short way to a switch, is an interpreter's dispatch.
	dispatchSources = 16
	dispatchBytes   = 160
	dispatchBlocks  = 6
)

func (f *function) arrange() {
	for _, b := range f.blocks {
		b.tidy()
		b.cold = b != f.blocks[0] && slices.ContainsFunc(b.code, callsHost)
	}
	f.skipJumps()
	sources := f.countSources()
	var hot, cold []*block
	for _, b := range f.blocks {
		switch {
		case sources[b] == 0:
		case b.cold:
			cold = append(cold, b)
		case b.taken == nil && sources[b.next] >= dispatchSources:
			hot = append(append(hot, b), b.copyDispatch()...)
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

// countSources counts the ways into each block that can be reached.
func (f *function) countSources() map[*block]int {
	sources := map[*block]int{f.blocks[0]: 1}
	for pending := []*block{f.blocks[0]}; len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, exit := range b.exits() {
			if sources[*exit]++; sources[*exit] == 1 {
				pending = append(pending, *exit)
			}
		}
	}
	return sources
}

// copyDispatch gives b its own copy of the way to a switch, if that is short, and returns the new blocks.
// That saves a jump, and lets the processor learn which case follows which.
func (b *block) copyDispatch() []*block {
	var way []*block
	for at, size := b.next, 0; len(way) == 0 || way[len(way)-1].table == nil; at = *at.usualExit() {
		if at == nil {
			return nil
		}
		if size += at.size(); size > dispatchBytes || len(way) == dispatchBlocks {
			return nil
		}
		copied := *at
		copied.label = new(label)
		way = append(way, &copied)
	}
	for _, copied := range way {
		*b.usualExit(), b = copied, copied
	}
	return way
}

func (b *block) usualExit() **block {
	if b.taken != nil && b.next.cold {
		return &b.taken
	}
	return &b.next
}
