package relayout

import "golang.org/x/arch/x86/x86asm"

// An instruction is one that does not end a block.
type instruction struct {
	x86asm.Inst
	raw []byte
	// The last four bytes of raw are to lead to target plus offset.
	target *label
	offset int
	trap   *trap // set for a conditional jump to a trap, whose target is chosen last
}

// A trap is raised by code that finds wazero's execution context in a register.
type trap struct {
	context int
	code    uint32
}

// A condition is the low four bits of a conditional jump's opcode.
type condition byte

func (c condition) inverse() condition { return c ^ 1 }

// A block is straight code. It goes on to taken if the condition holds, otherwise to next.
// With neither, it returns or jumps through a table.
type block struct {
	*label
	code        []instruction
	condition   condition
	taken, next *block
	table       *table

	longBranch, longJump bool
}

// A table holds the distance from itself to each case.
type table struct {
	*label
	cases []*block
}

type function struct {
	blocks    []*block // the first is the entry
	tables    []*table
	constants []byte
	pool      *label // of the constants
}

func (b *block) size() (bytes int) {
	for _, in := range b.code {
		bytes += len(in.raw)
	}
	return bytes
}

// exits lists the places that hold the block's successors.
func (b *block) exits() (exits []**block) {
	if b.taken != nil {
		exits = append(exits, &b.taken)
	}
	if b.next != nil {
		exits = append(exits, &b.next)
	}
	if b.table != nil {
		for i := range b.table.cases {
			exits = append(exits, &b.table.cases[i])
		}
	}
	return exits
}
