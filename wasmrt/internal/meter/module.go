package meter

import (
	"bytes"
	"errors"
)

const header = "\x00asm\x01\x00\x00\x00"

const (
	sectionCustom = iota
	sectionType
	sectionImport
	sectionFunction
	sectionTable
	sectionMemory
	sectionGlobal
	sectionExport
	sectionStart
	sectionElement
	sectionCode
	sectionData
	sectionDataCount
)

const (
	kindFunc   = 0
	kindGlobal = 3
)

// A module is its sections by id. Only a data count section, which is dropped, stands out of that order.
type module [sectionDataCount]vector

func parse(binary []byte) (module, error) {
	var m module
	rest, ok := bytes.CutPrefix(binary, []byte(header))
	if !ok {
		return m, errors.New("not a WebAssembly module")
	}
	r := reader{rest: rest}
	for r.more() {
		id, content := r.byte(), reader{rest: r.sized()}
		switch {
		case id == sectionCustom, id == sectionDataCount:
		case id == sectionStart, id > sectionDataCount:
			r.unsupported("section %d", id)
		default:
			m[id].count = content.count()
			m[id].items = content.rest
			if content.err != nil {
				r.fail(content.err)
			}
		}
	}
	return m, r.err
}

// each calls read for every item of a section.
func (v vector) each(read func(r *reader)) error {
	r := reader{rest: v.items}
	for i := uint32(0); i < v.count && r.err == nil; i++ {
		read(&r)
	}
	if r.more() {
		return errors.New("a section is longer than its items")
	}
	return r.err
}

func (m module) encode() []byte {
	out := code(header)
	for id, section := range m {
		if section.count > 0 {
			out = out.op(byte(id)).sized(code{}.u32(section.count).op(section.items...))
		}
	}
	return out
}

// A function is a decoded body.
type function struct {
	locals []byte
	body   []instruction
}

func (r *reader) function() function {
	body := reader{rest: r.sized()}
	mark := body.rest
	for range body.count() {
		body.u32()
		body.byte()
	}
	f := function{locals: body.since(mark)}
	for body.more() {
		f.body = append(f.body, body.instruction())
	}
	if body.err != nil {
		r.fail(body.err)
	}
	return f
}
