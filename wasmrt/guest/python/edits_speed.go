package python

import (
	"slices"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

// heapEdits put the allocator of hooks/tryout_heap.h in pymalloc's place, with no way to swap or trace it.
func heapEdits() []recipe.Edit {
	edits := slices.Concat(
		in("Objects/obmalloc.c", "\nPyObject_Malloc(", "\n(PyObject_Malloc)(", "\nPyObject_Free(", "\n(PyObject_Free)("),
		in("Include/internal/pycore_object.h", "tracer->tracer_func != NULL", "0"),
		before("Include/internal/pycore_object.h", "    _Py_NewReference(op);\n}", "    op->ob_refcnt = 1;\n    return;\n"),
		in("Objects/floatobject.c", "#ifdef WITH_FREELISTS", "#if 0"),
	)
	for _, domain := range []string{"_PyMem", "_PyObject"} {
		for _, call := range []string{"malloc", "calloc", "realloc", "free"} {
			edits = append(edits, in("Objects/obmalloc.c", domain+"."+call+"("+domain+".ctx, ", "tryout_"+call+"(")...)
		}
	}
	return edits
}

// shortcutEdits put hooks/tryout_shortcuts.h into the interpreter loop.
func shortcutEdits() []recipe.Edit {
	const cases = "Python/generated_cases.c.h"
	edits := slices.Concat(
		in("Python/ceval.c",
			`#include "ceval_macros.h"`, "#include \"ceval_macros.h\"\n#include <tryout_shortcuts.h>",
			"destructor dealloc = Py_TYPE(op)->tp_dealloc; \\\n            (*dealloc)(op);", "_Py_Dealloc(op);"),
		before(cases, "res = _PyEval_BinaryOps[oparg](lhs, rhs);", "SHORTCUT_GENERIC_ARITHMETIC\n"),
		before(cases, "if (v == NULL) {\n                if (PyDict_GetItemRef(GLOBALS(), name, &v) < 0) {", "SHORTCUT_NAME_FOUND\n"),
	)
	for _, name := range []string{
		"LOAD_FAST", "LOAD_FAST_LOAD_FAST", "LOAD_CONST", "STORE_FAST", "BINARY_SUBSCR_LIST_INT", "STORE_SUBSCR_LIST_INT",
		"LOAD_NAME", "STORE_NAME", "POP_JUMP_IF_FALSE", "POP_JUMP_IF_TRUE",
		"BINARY_OP_ADD_INT", "BINARY_OP_SUBTRACT_INT", "BINARY_OP_MULTIPLY_INT", "COMPARE_OP_INT", "FOR_ITER_RANGE",
		"BINARY_OP_ADD_FLOAT", "BINARY_OP_SUBTRACT_FLOAT", "BINARY_OP_MULTIPLY_FLOAT", "COMPARE_OP_FLOAT",
	} {
		head := "TARGET(" + name + ") {"
		edits = append(edits, in(cases, head, head+" SHORTCUT_"+name)...)
	}
	return edits
}

// dispatchEdits answer for the commonest types without an indirect call, which wazero checks three times over.
func dispatchEdits() []recipe.Edit {
	const (
		compare = `if (v != NULL && w != NULL && is_word(v) && is_word(w)) return word_comparison(word_value(v), word_value(w), op) ? Py_True : Py_False;`
		truth   = `if (v != NULL && w != NULL && is_word(v) && is_word(w)) return word_comparison(word_value(v), word_value(w), op);`
		hash    = `if (is_word(v)) return word_value(v) == -1 ? -2 : word_value(v);
    if (PyUnicode_CheckExact(v) && _PyASCIIObject_CAST(v)->hash != -1) return _PyASCIIObject_CAST(v)->hash;`
		dealloc = `if (PyLong_CheckExact(op) || PyFloat_CheckExact(op)) return tryout_free(op);`
	)
	start := func(signature, text string) []recipe.Edit {
		return in("Objects/object.c", "\n"+signature+"\n{", "\n"+signature+"\n{\n    "+text)
	}
	return slices.Concat(
		before("Objects/object.c", "#ifdef Py_LIMITED_API", "#include <tryout_numbers.h>\n"),
		start("PyObject_RichCompare(PyObject *v, PyObject *w, int op)", compare),
		start("PyObject_RichCompareBool(PyObject *v, PyObject *w, int op)", truth),
		start("PyObject_Hash(PyObject *v)", hash),
		start("_Py_Dealloc(PyObject *op)", dealloc),
		in("Modules/signalmodule.c", "!_Py_ThreadCanHandleSignals(tstate->interp)", "0"),
	)
}

// loopEdits give the interpreter's loop one entry. WebAssembly has no other kind of loop, so the compiler
// would otherwise put a second switch in front of every instruction. Three unused opcodes stand for the other entries.
func loopEdits() []recipe.Edit {
	unhoisted := in("Python/generated_cases.c.h",
		"_Py_InitCleanup", "(*OPAQUE(&_Py_InitCleanup))",
		"exit_func, stack + 1", "exit_func, OPAQUE(&stack[0]) + 1")
	return append(unhoisted, in("Python/ceval.c",
		"        EXTRA_CASES ", "        case ENTER_FRAME: goto start_frame;\n        case ENTER_ERROR: goto resume_with_error;\n"+
			"        case ENTER_UNWIND: goto exit_unwind;\n        default: ",
		"py_recursion_remaining--;\n        goto exit_unwind;", "py_recursion_remaining--;\n        ENTER(ENTER_UNWIND);",
		"(tstate)) {\n            goto exit_unwind;", "(tstate)) {\n            ENTER(ENTER_UNWIND);",
		"        goto resume_with_error;\n    }", "        ENTER(ENTER_ERROR);\n    }",
		"\nstart_frame:", "\n    ENTER(ENTER_FRAME);\nstart_frame:",
		"\nresume_with_error:", "\n    ENTER(ENTER_ERROR);\nresume_with_error:",
	)...)
}
