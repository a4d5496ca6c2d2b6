// Package meter rewrites a WebAssembly module so that it cannot run for long without calling its host,
// and so that the host can save and restore all of its state.
//
// The module counts Fuel down on every cycle of its control flow and of its call graph, and by length
// when it copies or fills memory. Below zero it calls the import Tick, which refuels it or stops it.
package meter

import (
	"errors"
	"fmt"
)

// Names that the rewritten module imports and exports.
const (
	TickModule = "tryout"
	Tick       = "tick"        // imported function, without parameters or results
	Fuel       = "tryout:fuel" // exported i32 global
	Probe      = "tryout:probe"
)

// BytesPerUnit is how many bytes are copied for one unit of fuel.
const BytesPerUnit = 1 << bytesPerUnitLog

const bytesPerUnitLog = 5

// A Module is the outcome of Rewrite.
type Module struct {
	// Binary is the metered module. It has no data: the host writes Data into the first instance's memory.
	Binary []byte
	// Outline is Binary with a trap for the body of each function, even of Probe, which otherwise does nothing.
	Outline []byte
	Data    []Segment
	// Globals are the export names of the original's mutable globals, in their order.
	Globals []string
}

// A Segment is part of a memory's first content.
type Segment struct {
	Offset uint32
	Bytes  []byte
}

type rewriter struct {
	module
	out       Module
	functions []function

	imported, globals uint32 // how many the original has; also the indexes of Tick and Fuel
	copy, fill, grow  uint32 // the functions that stand in for memory.copy, memory.fill and, if bounded, memory.grow
	bounded           bool
}

// Rewrite meters a valid module. It refuses one that keeps state outside its memory and globals.
func Rewrite(binary []byte) (Module, error) { return rewrite(binary, false) }

func rewrite(binary []byte, bounded bool) (Module, error) {
	m, err := parse(binary)
	if err != nil {
		return Module{}, fmt.Errorf("meter: %w", err)
	}
	w := rewriter{module: m, bounded: bounded, imported: m[sectionImport].count, globals: m[sectionGlobal].count}
	err = errors.Join(w.checkImports(), w.moveExports(), w.moveElements(), w.exportGlobals(), w.takeData(), w.readCode())
	if err != nil {
		return Module{}, fmt.Errorf("meter: %w", err)
	}
	w.writeCode()
	w.out.Binary = w.encode()

	w.module[sectionCode] = vector{}
	for range w.module[sectionFunction].count {
		w.module[sectionCode].add(code{}.sized(code{0, opUnreachable, opEnd}))
	}
	w.out.Outline = w.encode()
	return w.out, nil
}

// moved gives a function's index once Tick has joined the imports.
func (w *rewriter) moved(function uint32) uint32 {
	if function >= w.imported {
		return function + 1
	}
	return function
}

func (w *rewriter) writeCode() {
	plain := w.module[sectionType].add(code{typeFunc, 0, 0})
	bulk := w.module[sectionType].add(code{typeFunc, 3, typeI32, typeI32, typeI32, 0})
	w.module[sectionImport].add(code{}.name(TickModule).name(Tick).with(kindFunc, plain))
	w.addGlobal(Fuel)

	declare := func(signature uint32) uint32 {
		return w.moved(w.imported + w.module[sectionFunction].add(code{}.u32(signature)))
	}
	w.copy, w.fill = declare(bulk), declare(bulk)
	w.export(Probe, kindFunc, declare(plain))
	added := []code{w.copyBody(), w.fillBody(), {0, opEnd}}
	if w.bounded {
		w.grow = declare(w.module[sectionType].add(code{typeFunc, 1, typeI32, 1, typeI32}))
		added = append(added, growBody(w.addGlobal(Ceiling), w.addGlobal(Refused)))
	}

	var bodies vector
	recursive := recursiveCalls(w.functions, w.imported)
	for i, f := range w.functions {
		bodies.add(code{}.sized(w.meter(f, recursive[i])))
	}
	for _, body := range added {
		bodies.add(code{}.sized(body))
	}
	w.module[sectionCode] = bodies
}
