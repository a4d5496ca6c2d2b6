package relayout

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/arch/x86/x86asm"
)

// A decoder splits one function into blocks. After its code come its constants, and then zeros.
type decoder struct {
	*function
	linker   *linker
	old      []byte
	base     int // the function's offset in the module
	position int
	codeEnd  int

	places  []place
	targets map[int]*block // by offset
}

// A place is an instruction with what it does to the flow of control.
type place struct {
	instruction
	at   int
	exit *block // for one that ends a block, holds its successors
}

func (l *linker) decode(old []byte, base int) (*function, error) {
	d := decoder{function: &function{pool: new(label)}, linker: l, old: old, base: base, codeEnd: len(old), targets: map[int]*block{}}
	for d.position < d.codeEnd && len(bytes.TrimLeft(old[d.position:], "\x00")) > 0 {
		at := d.position
		p, err := d.next()
		if err != nil {
			return nil, fmt.Errorf("at %#x: %w", at, err)
		}
		d.places = append(d.places, p)
	}
	d.constants = old[d.codeEnd:]
	return d.function, d.split()
}

func (d *decoder) blockAt(offset int) *block {
	if d.targets[offset] == nil {
		d.targets[offset] = &block{label: new(label)}
	}
	return d.targets[offset]
}

func (d *decoder) next() (place, error) {
	inst, err := x86asm.Decode(d.old[d.position:d.codeEnd], 64)
	if err != nil || inst.Op == 0 {
		return place{}, errors.New("an unknown instruction")
	}
	p := place{instruction: instruction{Inst: inst, raw: d.old[d.position:][:inst.Len]}, at: d.position}
	d.position += inst.Len
	switch {
	case inst.PCRel != 0:
		if inst.PCRel != 4 || inst.PCRelOff != inst.Len-4 {
			return p, errors.New("an unusual relative address")
		}
		err = d.relative(&p, d.position+int(int32(binary.LittleEndian.Uint32(p.raw[inst.PCRelOff:]))))
	case inst.Op == x86asm.RET, inst.Op == x86asm.UD2:
		p.exit = new(block)
	case inst.Op == x86asm.JMP:
		p.exit = new(block)
		p.exit.table, err = d.table()
	}
	return p, err
}

func (d *decoder) relative(p *place, target int) error {
	switch _, isJump := p.Args[0].(x86asm.Rel); {
	case p.Op == x86asm.CALL && isJump:
		if p.target = d.linker.entries[d.base+target]; p.target == nil {
			return errors.New("a call into the middle of a function")
		}
	case p.Op == x86asm.JMP && isJump:
		p.raw, p.exit = nil, &block{next: d.blockAt(target)}
	case isJump:
		when := condition(p.raw[1] & 0xf)
		if t, ok := parseTrap(d.old[d.position:min(max(target, d.position), d.codeEnd)]); ok {
			p.raw, p.trap, d.position = longBranch(when.inverse()), &t, target
		} else {
			p.raw, p.exit = nil, &block{condition: when, taken: d.blockAt(target), next: d.blockAt(d.position)}
		}
	case target == p.at: // its own address, which stays right wherever it goes
	case target < d.position || target >= len(d.old):
		return errors.New("a reference to something other than a constant")
	case p.Op == x86asm.LEA && d.leadsToTable(target):
	default:
		d.codeEnd = min(d.codeEnd, target)
		p.target, p.offset = d.pool, target
	}
	return nil
}

// leadsToTable reports whether the code up to target is the end of a switch: an addition and a jump.
func (d *decoder) leadsToTable(target int) bool {
	add, err := x86asm.Decode(d.old[d.position:target], 64)
	if err != nil || add.Op != x86asm.ADD {
		return false
	}
	jump, err := x86asm.Decode(d.old[d.position+add.Len:target], 64)
	return err == nil && jump.Op == x86asm.JMP && d.position+add.Len+jump.Len == target
}

// table reads what follows an indirect jump. The code before it has clamped the index to the last case.
func (d *decoder) table() (*table, error) {
	n := len(d.places)
	if n < 5 || d.places[n-2].Op != x86asm.LEA || d.places[n-3].Op != x86asm.CMOVAE {
		return nil, errors.New("an indirect jump that is no switch")
	}
	last, ok := constantIn(d.places[n-3].Args[1], d.places[:n-4])
	if !ok || last < 0 || int(last+1)*8 > d.codeEnd-d.position {
		return nil, errors.New("a switch of unknown size")
	}
	t, start := &table{label: new(label)}, d.position
	for range last + 1 {
		t.cases = append(t.cases, d.blockAt(start+int(binary.LittleEndian.Uint64(d.old[d.position:]))))
		d.position += 8
	}
	d.places[n-2].target = t.label
	d.tables = append(d.tables, t)
	return t, nil
}

// constantIn gives the value that the last of places to name register as its destination puts there.
func constantIn(register x86asm.Arg, places []place) (int64, bool) {
	for _, p := range slices.Backward(places) {
		if number(p.Args[0]) == number(register) {
			value, isConstant := p.Args[1].(x86asm.Imm)
			return int64(value), p.Op == x86asm.MOV && isConstant || p.Op == x86asm.XOR && p.Args[0] == p.Args[1]
		}
	}
	return 0, false
}

func (d *decoder) split() error {
	var open *block
	for _, p := range d.places {
		if b := d.targets[p.at]; b != nil || open == nil {
			b = d.blockAt(p.at)
			if open != nil {
				open.next = b
			}
			open = b
			d.blocks = append(d.blocks, b)
		}
		if p.target == d.pool {
			p.offset -= d.codeEnd
		}
		if p.raw != nil {
			open.code = append(open.code, p.instruction)
		}
		if exit := p.exit; exit != nil {
			open.condition, open.taken, open.next, open.table = exit.condition, exit.taken, exit.next, exit.table
			open = nil
		}
	}
	if open != nil || len(d.blocks) == 0 || len(d.blocks) != len(d.targets) {
		return errors.New("control goes where there is no instruction")
	}
	return nil
}
