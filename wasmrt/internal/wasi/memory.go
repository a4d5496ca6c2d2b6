package wasi

import (
	"encoding/binary"
	"errors"
)

// ErrFault is the panic of a function that was given an address outside the guest's memory.
var ErrFault = errors.New("invalid address in a system call")

var le = binary.LittleEndian

// Memory is a guest's linear memory.
type Memory []byte

// Slice returns length bytes at address, or panics with ErrFault.
func (m Memory) Slice(address, length uint64) []byte {
	if !m.holds(address, length) {
		panic(ErrFault)
	}
	return m[address:][:length:length]
}

func (m Memory) holds(address, length uint64) bool {
	return address <= uint64(len(m)) && length <= uint64(len(m))-address
}

// Vector returns the bytes that the {address, length} pair at address describes, or nil if they are not in memory.
func (m Memory) Vector(address uint64) []byte {
	if !m.holds(address, vectorSize) {
		return nil
	}
	start, length := uint64(le.Uint32(m[address:])), uint64(le.Uint32(m[address+4:]))
	if !m.holds(start, length) {
		return nil
	}
	return m.Slice(start, length)
}

const vectorSize = 8

func (m Memory) put32(address uint64, value int) { le.PutUint32(m.Slice(address, 4), uint32(value)) }

func (m Memory) put64(address uint64, value int64) { le.PutUint64(m.Slice(address, 8), uint64(value)) }

// record returns a zeroed structure to fill in.
func (m Memory) record(address, size uint64) []byte {
	record := m.Slice(address, size)
	clear(record)
	return record
}
