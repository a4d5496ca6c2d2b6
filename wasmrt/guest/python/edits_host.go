package python

import (
	"slices"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

// coreEdits are all that is changed in CPython before it is compiled.
func coreEdits() []recipe.Edit {
	return slices.Concat(
		in("Include/Python.h", "#endif /* !Py_PYTHON_H */", "#include <tryout_errno.h>\n#include <tryout_hooks.h>\n#endif"),
		hashEdits(), sizeEdits(), limitEdits(), longEdits(), errnoEdits(), permissionEdits(), depthEdits(),
		lackEdits(), outputEdits(), importEdits(),
		heapEdits(), shortcutEdits(), loopEdits(), dispatchEdits(),
	)
}

// lackEdits tell the host when a program meets something that a native Python would have given it.
func lackEdits() []recipe.Edit {
	return slices.Concat(
		in("Python/traceback.c",
			"PyException_SetTraceback(exc, newtb);", "PyException_SetTraceback(exc, newtb);\n    tryout_notice(exc, frame);"),
		in("Python/thread_pthread_stubs.h",
			"void *restrict arg)\n{", "void *restrict arg)\n{\n    tryout_lack(\"threads\");"),
		in("Python/ceval.c",
			"if (tstate->c_recursion_remaining <= 0) {",
			"if (tstate->c_recursion_remaining <= 0) {\n            tryout_lack(\"deeper recursion through C code\");"),
		in("Python/sysmodule.c",
			"return PyLong_FromSize_t(size);", "tryout_lack(\"the sizes of 64-bit objects\");\n    return PyLong_FromSize_t(size);"),
	)
}

// outputEdits send standard output past Python's two layers of buffers, to the one buffer that the host can see.
func outputEdits() []recipe.Edit {
	const (
		textWrite = `if (self->raw != NULL && tryout_is_stdout(self->raw)) {
        int failed = tryout_output(b == text ? PyUnicode_DATA(b) : PyBytes_AS_STRING(b), bytes_len);
        Py_DECREF(b);
        return failed ? NULL : PyLong_FromSsize_t(textlen);
    }
    `
		bufferedWrite = `if (self->fast_closed_checks && tryout_is_stdout(self->raw)) {
        if (tryout_output(buffer->buf, buffer->len) < 0) goto error;
        written = buffer->len;
        goto end;
    }
    `
		bufferedFlush = `if (self->fast_closed_checks && tryout_is_stdout(self->raw)) {
        tryout_flush();
        Py_RETURN_NONE;
    }
    `
	)
	return slices.Concat(
		before("Modules/_io/fileio.c", "int\n_PyFileIO_closed(", "int tryout_fileio_fd(PyObject *f) { return ((fileio *)f)->fd; }\n\n"),
		before("Modules/_io/textio.c", "// We should avoid concatinating huge data.", textWrite),
		before("Modules/_io/bufferedio.c", "/* Fast path: the data to write can be fully buffered. */", bufferedWrite),
		before("Modules/_io/bufferedio.c", "if (!ENTER_BUFFERED(self))\n        return NULL;\n    res = buffered_flush_and_rewind_unlocked(self);", bufferedFlush),
		// There is no line editor to hand over to, and asking costs a host call for every line.
		in("Python/bltinmodule.c", "tty = fd == fileno(stdin) && isatty(fd);", "tty = 0;"),
	)
}

// importEdits let lib/_tryout.py supply the code of the program's own modules.
func importEdits() []recipe.Edit {
	return slices.Concat(
		before("Lib/importlib/_bootstrap_external.py", "class SourceLoader(", "_own_code = lambda source, path: (None, path)\n\n\n"),
		in("Lib/importlib/_bootstrap_external.py",
			"code_object = self.source_to_code(source_bytes, source_path)",
			"code_object, shown_path = _own_code(source_bytes, source_path)\n"+
				"        code_object = code_object or self.source_to_code(source_bytes, shown_path)"),
	)
}

// libraryEdits are all that is changed in the standard library's Python code.
func libraryEdits() []recipe.Edit {
	// An event loop's socket pair is there for other threads and signals to wake it, and there are none.
	return in("asyncio/selector_events.py",
		"def _make_self_pipe(self):\n", "def _make_self_pipe(self):\n        self._ssock = self._csock = None\n        return\n",
		"def _close_self_pipe(self):\n", "def _close_self_pipe(self):\n        return\n")
}

func before(file, anchor, text string) []recipe.Edit {
	return in(file, anchor, text+anchor)
}
