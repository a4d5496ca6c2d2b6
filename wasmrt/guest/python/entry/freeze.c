// Every page of the snapshot that a run writes to must be copied, so the warm heap is made to need no writes:
// its objects keep no reference counts, the collector leaves them alone, and new objects go elsewhere.
#include "entry.h"

#include <pycore_gc.h>
#include <pycore_interp.h>

static int immortalize(PyObject *object, void *unused) {
    if (object == NULL || _Py_IsImmortal(object)) return 0;
    object->ob_refcnt = _Py_IMMORTAL_REFCNT;
    // The collector is not shown what cannot be part of a cycle: code, and the strings that are a dict's keys.
    if (PyCode_Check(object)) {
        PyCodeObject *code = (PyCodeObject *)object;
        PyObject *parts[] = {code->co_consts, code->co_names, code->co_filename, code->co_name, code->co_qualname};
        for (size_t i = 0; i < Py_ARRAY_LENGTH(parts); i++) immortalize(parts[i], NULL);
    }
    if (PyDict_Check(object)) {
        PyObject *key;
        for (Py_ssize_t at = 0; PyDict_Next(object, &at, &key, NULL);) immortalize(key, NULL);
    }
    if (PyUnicode_CheckExact(object)) PyObject_Hash(object);
    if (PyType_Check(object)) PyUnstable_Type_AssignVersionTag((PyTypeObject *)object);
    return PyObject_IS_GC(object) ? Py_TYPE(object)->tp_traverse(object, immortalize, NULL) : 0;
}

int freeze_heap(void) {
    PyGC_Collect();
    PyObject *gc = PyImport_ImportModule("gc");
    PyObject *objects = gc == NULL ? NULL : PyObject_CallMethod(gc, "get_objects", NULL);
    if (objects == NULL) return -1;
    immortalize(objects, NULL);
    return PyObject_CallMethod(gc, "freeze", NULL) == NULL ? -1 : 0;
}
