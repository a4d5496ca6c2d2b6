package seccomp

import (
	"math"

	"golang.org/x/sys/unix"
)

// A Word is the offset of 32 bits in the kernel's struct seccomp_data.
type Word uint32

const (
	callNumber   Word = 0
	architecture Word = 4
	// x32Calls is where amd64's third table begins. It shares amd64's architecture code.
	x32Calls = 0x40000000
)

// Arg is the low half of an argument, which is all that the kernel reads of an int.
func Arg(index int) Word { return Word(16 + 8*index) }

// High is the other half of an argument.
func (w Word) High() Word { return w + 4 }

// A Condition tests one Word.
type Condition struct {
	word        Word
	mask, value uint32
	jump        uint16
}

// Is holds when the word equals value.
func (w Word) Is(value uint32) Condition { return w.Masked(math.MaxUint32, value) }

// Masked holds when the bits that mask chooses equal value.
func (w Word) Masked(mask, value uint32) Condition { return Condition{w, mask, value, unix.BPF_JEQ} }

// HasAny holds when one of the bits is set.
func (w Word) HasAny(bits uint32) Condition { return Condition{w, math.MaxUint32, bits, unix.BPF_JSET} }

// AtLeast holds when the word, without a sign, is value or more.
func (w Word) AtLeast(value uint32) Condition {
	return Condition{w, math.MaxUint32, value, unix.BPF_JGE}
}

// compile makes a plain chain: the kernel remembers the calls that are always allowed and skips it for them.
func (f Filter) compile() []unix.SockFilter {
	code := []unix.SockFilter{
		load(architecture),
		{Code: unix.BPF_JMP | unix.BPF_JEQ, K: nativeArchitecture, Jt: 1},
		answer(f.Foreign),
	}
	code = append(code, branch([]Condition{callNumber.AtLeast(x32Calls)}, f.Foreign)...)
	for _, rule := range f.Rules {
		code = append(code, branch(append([]Condition{callNumber.Is(rule.Call)}, rule.When...), rule.Then)...)
	}
	return append(code, answer(f.Default))
}

// branch answers if all conditions hold. It is built backwards, so that each test knows how far to skip.
func branch(conditions []Condition, then Action) []unix.SockFilter {
	code := []unix.SockFilter{answer(then)}
	for i := len(conditions) - 1; i >= 0; i-- {
		c := conditions[i]
		test := []unix.SockFilter{load(c.word)}
		if c.mask != math.MaxUint32 {
			test = append(test, unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND, K: c.mask})
		}
		test = append(test, unix.SockFilter{Code: unix.BPF_JMP | c.jump, K: c.value, Jf: uint8(len(code))})
		code = append(test, code...)
	}
	return code
}

func load(w Word) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: uint32(w)}
}

func answer(a Action) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET, K: uint32(a)}
}
