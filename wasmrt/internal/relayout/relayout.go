// Package relayout rearranges the amd64 code that wazero generates, so that its usual path runs straight.
//
// wazero follows every bounds check with some forty bytes that raise the trap, and has the usual case jump
// over them. Here each check jumps, when it fails, to a shared copy of those bytes. Calls of the host move
// out of the way too, and needless jumps go.
// No check is removed or weakened, and code that is not understood is an error.
package relayout

import (
	"encoding/binary"
	"fmt"
)

// code is a module's machine code, with the offset of each function in it, in order.
type code struct {
	bytes     []byte
	functions []int
}

// A label is a place in the new code, known once that has been written.
type label struct{ at int }

// A linker gathers the new code of all functions.
type linker struct {
	out     []byte
	entries map[int]*label // by a function's old offset
	traps   map[trap]*label
	unmade  []trap // traps that are jumped to and not yet written
	fixups  []fixup
}

// A fixup is a 32-bit displacement that ends at end and leads to target plus offset.
type fixup struct {
	end    int
	target *label
	offset int
}

// rearrange returns code that does the same, sooner.
func rearrange(old code) (code, error) {
	l := linker{entries: map[int]*label{}, traps: map[trap]*label{}}
	for _, start := range old.functions {
		l.entries[start] = new(label)
	}
	var functions []int
	for i, start := range old.functions {
		end := len(old.bytes)
		if i+1 < len(old.functions) {
			end = old.functions[i+1]
		}
		f, err := l.decode(old.bytes[start:end], start)
		if err != nil {
			return code{}, fmt.Errorf("rearranging function %d: %w", i, err)
		}
		f.arrange()
		l.align(functionAlignment)
		l.entries[start].at = len(l.out)
		functions = append(functions, len(l.out))
		l.write(f)
	}
	for _, f := range l.fixups {
		binary.LittleEndian.PutUint32(l.out[f.end-4:], uint32(f.target.at+f.offset-f.end))
	}
	return code{bytes: l.out, functions: functions}, nil
}

// trap returns the shared copy of the code that raises a trap.
func (l *linker) trap(t trap) *label {
	shared, known := l.traps[t]
	if !known {
		shared = new(label)
		l.traps[t] = shared
		l.unmade = append(l.unmade, t)
	}
	return shared
}
