// Ends a run as Py_Finalize would be seen to, without freeing a heap that is about to be thrown away.
#include "entry.h"

#include <pycore_fileutils.h>
#include <pycore_interp.h>
#include <pycore_pylifecycle.h>

// has_finalizers reports whether the run made anything, still alive, that runs code as it goes:
// an open file, a suspended generator, an object with __del__.
static bool has_finalizers(PyInterpreterState *interpreter) {
    for (int generation = 0; generation < NUM_GENERATIONS; generation++) {
        PyGC_Head *head = &interpreter->gc.generations[generation].head;
        for (PyGC_Head *link = _PyGCHead_NEXT(head); link != head; link = _PyGCHead_NEXT(link)) {
            if (Py_TYPE(_Py_FROM_GC(link))->tp_finalize != NULL) return true;
        }
    }
    return false;
}

static int flush_stream(const char *name) {
    PyObject *stream = PySys_GetObject(name);
    if (stream == NULL || stream == Py_None) return 0;
    PyObject *closed = PyObject_GetAttr(stream, &_Py_ID(closed));
    PyErr_Clear();
    return closed == Py_True ? 0 : _PyFile_Flush(stream);
}

static int flush_streams(void) {
    int result = flush_stream("stdout");
    if (result < 0) PyErr_FormatUnraisable("Exception ignored on flushing sys.stdout");
    if (flush_stream("stderr") < 0) PyErr_Clear();
    return result;
}

int finish_run(void) {
    PyInterpreterState *interpreter = PyInterpreterState_Get();
    _PyAtExit_Call(interpreter);
    int result = flush_streams();
    if (has_finalizers(interpreter)) {
        // The program has ended, and its tracer would see our code.
        PyEval_SetTrace(NULL, NULL);
        PyEval_SetProfile(NULL, NULL);
        if (PyObject_CallMethod(glue, "finalize", NULL) == NULL) PyErr_Clear();
        result |= flush_streams();
    }
    return result;
}
