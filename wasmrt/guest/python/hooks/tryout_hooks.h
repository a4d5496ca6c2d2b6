// What the edited CPython and the entry call in each other. Python.h ends by including this file.
#ifndef TRYOUT_HOOKS_H
#define TRYOUT_HOOKS_H

#include <tryout_heap.h>

// entry/lacks.c
void tryout_lack(const char *what);
void tryout_notice(PyObject *exception, PyFrameObject *frame);

// entry/output.c
int tryout_is_stdout(PyObject *raw);
int tryout_output(const char *data, size_t length);
void tryout_flush(void);

// entry/wide.c
Py_ssize_t tryout_as_limit(PyObject *number);
int64_t tryout_length(PyObject *sized);
PyObject *tryout_item(PyObject *sequence, int64_t index);
int tryout_optional_int64(PyObject *number, void *result);

// Added to CPython's own files, which alone know these structures.
int tryout_fileio_fd(PyObject *file);
PyObject *tryout_range_length(PyObject *range);

#endif
