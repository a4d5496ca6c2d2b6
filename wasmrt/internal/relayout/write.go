package relayout

import "encoding/binary"

const functionAlignment = 16

func (l *linker) align(to int) {
	for len(l.out)%to != 0 {
		l.out = append(l.out, opInt3)
	}
}

func (l *linker) write(f *function) {
	for i, b := range f.blocks[:len(f.blocks)-1] {
		b.fallInto(f.blocks[i+1])
	}
	f.place(len(l.out))
	for _, b := range f.blocks {
		for _, in := range b.code {
			if in.trap != nil {
				in.target = l.trap(*in.trap)
			}
			l.emit(in.raw, in.target, in.offset)
		}
		if b.taken != nil {
			l.jump(b.taken, b.longBranch, opShortBranch|byte(b.condition), longBranch(b.condition))
		}
		if b.next != nil {
			l.jump(b.next, b.longJump, opShortJump, []byte{opLongJump, 0, 0, 0, 0})
		}
	}
	for _, t := range l.unmade {
		l.traps[t].at = len(l.out)
		l.out = append(l.out, t.encode()...)
	}
	l.unmade = nil
	for _, t := range f.tables {
		l.align(8)
		t.at = len(l.out)
		for _, c := range t.cases {
			l.out = binary.LittleEndian.AppendUint64(l.out, uint64(c.at-t.at))
		}
	}
	f.pool.at = len(l.out)
	l.out = append(l.out, f.constants...)
}

func (l *linker) emit(raw []byte, target *label, offset int) {
	if l.out = append(l.out, raw...); target != nil {
		l.fixups = append(l.fixups, fixup{end: len(l.out), target: target, offset: offset})
	}
}

func (l *linker) jump(to *block, long bool, shortOpcode byte, longForm []byte) {
	if long {
		l.emit(longForm, to.label, 0)
	} else {
		l.out = append(l.out, shortOpcode, byte(to.at-len(l.out)-2))
	}
}

// fallInto drops the jump to the block that comes next anyway.
func (b *block) fallInto(following *block) {
	if b.taken == following {
		b.condition, b.taken, b.next = b.condition.inverse(), b.next, b.taken
	}
	if b.next == following {
		b.next = nil
	}
}

// place gives every block its offset. Jumps start short, and are lengthened until all reach.
func (f *function) place(start int) {
	for settled := false; !settled; {
		at := start
		for _, b := range f.blocks {
			b.at = at
			at += b.size() + jumpSize(b.taken, b.longBranch, 6) + jumpSize(b.next, b.longJump, 5)
		}
		settled = true
		lengthen := func(to *block, long *bool, end int) {
			if to != nil && !*long && to.at-end != int(int8(to.at-end)) {
				*long, settled = true, false
			}
		}
		for _, b := range f.blocks {
			end := b.at + b.size() + jumpSize(b.taken, b.longBranch, 6)
			lengthen(b.taken, &b.longBranch, end)
			lengthen(b.next, &b.longJump, end+2)
		}
	}
}

func jumpSize(to *block, long bool, longSize int) int {
	switch {
	case to == nil:
		return 0
	case long:
		return longSize
	}
	return 2
}
