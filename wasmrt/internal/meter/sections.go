package meter

import (
	"errors"
	"fmt"
)

func (w *rewriter) checkImports() error {
	return w.module[sectionImport].each(func(r *reader) {
		from, name := r.sized(), r.sized()
		if r.byte() != kindFunc {
			r.unsupported("import %s.%s is not a function", from, name)
		}
		r.u32()
	})
}

func (w *rewriter) export(name string, kind byte, index uint32) {
	w.module[sectionExport].add(code{}.name(name).with(kind, index))
}

// addGlobal exports a new mutable i32, and returns its index.
func (w *rewriter) addGlobal(name string) uint32 {
	index := w.module[sectionGlobal].add(code{typeI32, 1}.i32(0).op(opEnd))
	w.export(name, kindGlobal, index)
	return index
}

func (w *rewriter) moveExports() error {
	exports := w.module[sectionExport]
	w.module[sectionExport] = vector{}
	return exports.each(func(r *reader) {
		name, kind, index := r.sized(), r.byte(), r.u32()
		if kind == kindFunc {
			index = w.moved(index)
		}
		w.export(string(name), kind, index)
	})
}

func (w *rewriter) moveElements() error {
	elements := w.module[sectionElement]
	w.module[sectionElement] = vector{}
	return elements.each(func(r *reader) {
		if r.u32() != 0 {
			r.unsupported("an element segment that is not a plain list of functions")
		}
		offset, count := r.offset(), r.count()
		segment := code{0}.i32(int32(offset)).op(opEnd).u32(count)
		for range count {
			segment = segment.u32(w.moved(r.u32()))
		}
		w.module[sectionElement].add(segment)
	})
}

func (w *rewriter) exportGlobals() error {
	var index uint32
	return w.module[sectionGlobal].each(func(r *reader) {
		valueType, mutable := r.byte(), r.byte() != 0
		if value, end := r.instruction(), r.byte(); valueType < typeF64 || value.op < opI32Const || end != opEnd {
			r.unsupported("global %d is not a plain number", index)
		}
		if mutable {
			name := fmt.Sprintf("tryout:global%d", index)
			w.export(name, kindGlobal, index)
			w.out.Globals = append(w.out.Globals, name)
		}
		index++
	})
}

func (w *rewriter) takeData() error {
	data := w.module[sectionData]
	w.module[sectionData] = vector{}
	return data.each(func(r *reader) {
		if r.u32() != 0 {
			r.unsupported("a passive data segment")
		}
		w.out.Data = append(w.out.Data, Segment{Offset: r.offset(), Bytes: r.sized()})
	})
}

func (w *rewriter) readCode() error {
	count := w.module[sectionCode].count
	if count != w.module[sectionFunction].count {
		return errors.New("functions and their bodies differ in number")
	}
	return w.module[sectionCode].each(func(r *reader) {
		f := r.function()
		for _, in := range f.body {
			// What lies just past the original's own is ours.
			if in.op == opCall && in.index >= w.imported+count || (in.op == opGlobalGet || in.op == opGlobalSet) && in.index >= w.globals {
				r.fail(fmt.Errorf("function %d uses an index that does not exist", len(w.functions)))
			}
		}
		w.functions = append(w.functions, f)
	})
}
