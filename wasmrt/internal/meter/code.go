package meter

import "encoding/binary"

// code builds instructions and sections.
type code []byte

func (c code) op(bytes ...byte) code { return append(c, bytes...) }

func (c code) u32(n uint32) code { return binary.AppendUvarint(c, uint64(n)) }

func (c code) sized(bytes []byte) code { return c.u32(uint32(len(bytes))).op(bytes...) }

func (c code) name(name string) code { return c.sized([]byte(name)) }

// with appends an instruction that takes one index.
func (c code) with(op byte, index uint32) code { return c.op(op).u32(index) }

func (c code) get(local uint32) code { return c.with(opLocalGet, local) }

func (c code) set(local uint32) code { return c.with(opLocalSet, local) }

func (c code) i32(n int32) code {
	c = c.op(opI32Const)
	for ; n < -0x40 || n >= 0x40; n >>= 7 {
		c = c.op(byte(n) | 0x80)
	}
	return c.op(byte(n) & 0x7f)
}

// A vector is a section's content: a count, then that many items.
type vector struct {
	count uint32
	items code
}

// add appends an item and returns its index.
func (v *vector) add(item code) uint32 {
	v.items = append(v.items, item...)
	v.count++
	return v.count - 1
}
