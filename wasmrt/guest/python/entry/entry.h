// What the files of the entry share.
#ifndef ENTRY_H
#define ENTRY_H

#include <Python.h>
#include <stdbool.h>
#include <tryout.h>
#include <wasi/api.h>

// The module lib/_tryout.py, once the interpreter is warm.
extern PyObject *glue;
// Whether meter.c is counting the heap.
extern bool metering;

PyObject *make_meter(void);
void share_databases(void);
int freeze_heap(void);
void restart_heap(void);
void release_reserve(void);
PyObject *prepare_run(void);
void start_output(void);
void drain_output(void);
int finish_run(void);

#endif
