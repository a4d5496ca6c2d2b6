package relayout

import (
	"bytes"
	"encoding/binary"

	"golang.org/x/arch/x86/x86asm"
)

const (
	rex     = 0x40
	rexWide = 0x48
	opStore = 0x89
	opLoad  = 0x8b
	opLEA   = 0x8d
	opRet   = 0xc3
	opInt3  = 0xcc

	opShortBranch = 0x70
	opShortJump   = 0xeb
	opLongJump    = 0xe9

	rsp = 4
	rbp = 5
)

// Fields of wazero's execution context.
const (
	fieldExitCode      = 0
	fieldGoFrame       = 0x10
	fieldGoStack       = 0x18
	fieldReturnAddress = 0x30
	fieldStack         = 0x38
	fieldFrame         = 0x480
)

// number is a general register's number at either width, or -1 for any other operand.
func number(arg x86asm.Arg) int {
	switch r, _ := arg.(x86asm.Reg); {
	case r >= x86asm.EAX && r <= x86asm.R15L:
		return int(r - x86asm.EAX)
	case r >= x86asm.RAX && r <= x86asm.R15:
		return int(r - x86asm.RAX)
	}
	return -1
}

func isWide(arg x86asm.Arg) bool {
	r, _ := arg.(x86asm.Reg)
	return r >= x86asm.RAX && r <= x86asm.R15
}

// withMemory appends an instruction on a register and [base+displacement].
func withMemory(out []byte, prefix, opcode byte, register, base int, displacement int32) []byte {
	if prefix |= byte(register>>3<<2 | base>>3); prefix != rex {
		out = append(out, prefix)
	}
	mode, tail := byte(0x80), binary.LittleEndian.AppendUint32(nil, uint32(displacement))
	if displacement == 0 && base&7 != rbp {
		mode, tail = 0, nil
	} else if displacement == int32(int8(displacement)) {
		mode, tail = 0x40, tail[:1]
	}
	out = append(out, opcode, mode|byte(register&7<<3|base&7))
	if base&7 == rsp {
		out = append(out, 0x24)
	}
	return append(out, tail...)
}

func longBranch(when condition) []byte { return []byte{0x0f, 0x80 | byte(when), 0, 0, 0, 0} }

// encode gives the very bytes with which wazero raises the trap.
func (t trap) encode() []byte {
	out := withMemory(make([]byte, 0, 48), rexWide, opStore, rsp, t.context, fieldStack)
	out = withMemory(out, rexWide, opStore, rbp, t.context, fieldFrame)
	out = binary.LittleEndian.AppendUint32(append(out, 0xb8|rbp), t.code)
	out = withMemory(out, rex, opStore, rbp, t.context, fieldExitCode)
	out = append(out, rexWide, opLEA, 0x2d, 0xf9, 0xff, 0xff, 0xff) // its own address
	out = withMemory(out, rexWide, opStore, rbp, t.context, fieldReturnAddress)
	out = withMemory(out, rexWide, opLoad, rbp, t.context, fieldGoFrame)
	out = withMemory(out, rexWide, opLoad, rsp, t.context, fieldGoStack)
	return append(out, opRet)
}

// parseTrap recognises code that raises a trap and does nothing else.
func parseTrap(code []byte) (trap, bool) {
	const shortest, setCode = 38, 11
	if len(code) < shortest {
		return trap{}, false
	}
	t := trap{context: int(code[0]&1<<3 | code[2]&7)}
	at := setCode
	if t.context&7 == rsp {
		at += 2
	}
	t.code = uint32(code[at+1])
	return t, bytes.Equal(code, t.encode())
}
