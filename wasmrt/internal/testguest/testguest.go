// Package testguest assembles tiny guests, for tests that need exact control of the WebAssembly.
package testguest

import (
	"encoding/binary"
	"slices"
)

// Code is a sequence of instructions.
type Code []byte

// Instructions without operands.
const (
	Unreachable = "\x00"
	Drop        = "\x1a"
	Add         = "\x6a"
	Sub         = "\x6b"
	And         = "\x71"
	Or          = "\x72"
	Load        = "\x28\x00\x00"
	Store       = "\x36\x00\x00"
	MemorySize  = "\x3f\x00"
	MemoryGrow  = "\x40\x00"
	MemoryCopy  = "\xfc\x0a\x00\x00"
	MemoryFill  = "\xfc\x0b\x00"
)

// Every guest starts with this memory, of which the first page is its stack and the next starts with Data.
const (
	Pages    = 64
	StackTop = 1 << 16
	Data     = "from the data section"
)

// The globals. Each function also has Locals locals, all i32.
const (
	StackPointer = iota
	Spare
	Locals = 4
)

// Do joins Code, instructions without operands, and ints, which it pushes.
func Do(parts ...any) (out Code) {
	for _, part := range parts {
		switch part := part.(type) {
		case int:
			n := int32(part) // padded to five bytes, as linkers do
			out = append(out, 0x41, byte(n)|0x80, byte(n>>7)|0x80, byte(n>>14)|0x80, byte(n>>21)|0x80, byte(n>>28)&0x7f)
		case string:
			out = append(out, part...)
		default:
			out = append(out, part.(Code)...)
		}
	}
	return out
}

func number(n int) Code { return binary.AppendUvarint(nil, uint64(n)) }

func sized(parts ...any) Code { return Do(number(len(Do(parts...))), Do(parts...)) }

func list(items ...Code) Code { return Do(number(len(items)), slices.Concat(items...)) }

// Global pushes a global.
func Global(index int) Code { return Do("\x23", number(index)) }

// SetGlobal pops into a global.
func SetGlobal(index int) Code { return Do("\x24", number(index)) }

// Local pushes a local.
func Local(index int) Code { return Do("\x20", number(index)) }

// SetLocal pops into a local.
func SetLocal(index int) Code { return Do("\x21", number(index)) }

// Call calls the guest's function of that number.
func Call(function int) Code { return Do("\x10", number(function+imports)) }

// CallIndirect calls the function whose number it pops.
const CallIndirect = "\x11\x00\x00"

// If pops a condition.
func If(then, otherwise Code) Code { return Do("\x04\x40", then, "\x05", otherwise, "\x0b") }

// While repeats body for as long as it leaves something other than zero.
func While(body ...any) Code { return Do("\x03\x40", Do(body...), "\x0d\x00\x0b") }

// Print writes memory to standard output. It uses the twelve bytes below the stack's top.
func Print(address, length any) Code {
	const vector = StackTop - 12
	return Do(vector, address, Store, vector+4, length, Store, 1, vector, 1, vector+8, "\x10\x00", Drop)
}

const imports = 1

// Module makes a guest of functions that take nothing and return an i32. The first is its run.
func Module(functions ...Code) []byte {
	count := len(functions)
	var types, bodies, table []Code
	for i, body := range append(functions, Do(0)) { // the last serves to initialise and warm
		types, table = append(types, number(0)), append(table, number(i+imports))
		bodies = append(bodies, sized("\x01", number(Locals), "\x7f", body, "\x0b"))
	}
	export := func(name string, function int) Code { return Do(sized(name), "\x00", number(function+imports)) }
	return Do("\x00asm\x01\x00\x00\x00",
		"\x01", sized(list(Do("\x60\x00\x01\x7f"), Do("\x60\x04\x7f\x7f\x7f\x7f\x01\x7f"))),
		"\x02", sized(list(Do(sized("wasi_snapshot_preview1"), sized("fd_write"), "\x00\x01"))),
		"\x03", sized(list(types...)),
		"\x04", sized(list(Do("\x70\x00", number(count+2)))), // the last entry is null
		"\x05", sized(list(Do("\x00", number(Pages)))),
		"\x06", sized(list(Do("\x7f\x01", StackTop, "\x0b"), Do("\x7f\x01", 0, "\x0b"))),
		"\x07", sized(list(export("tryout_run", 0), export("_initialize", count), export("tryout_warm", count), Do(sized("memory"), "\x02\x00"))),
		"\x09", sized(list(Do("\x00", 0, "\x0b", list(table...)))),
		"\x0a", sized(list(bodies...)),
		"\x0b", sized(list(Do("\x00", StackTop, "\x0b", sized(Data)))),
	)
}
