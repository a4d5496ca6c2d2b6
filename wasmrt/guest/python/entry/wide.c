// Lengths and limits as wide as they are natively, though Py_ssize_t has 32 bits.
#include "entry.h"

// tryout_as_limit converts an index, and takes any that fits 64 bits but not 32 as nearly the largest that does.
// No object is that long, so as a bound it means the same, and as a size it is out of memory all the same.
Py_ssize_t tryout_as_limit(PyObject *number) {
    long long wide = PyLong_AsLongLong(number);
    if (wide == -1 && PyErr_ExceptionMatches(PyExc_OverflowError)) {
        PyErr_Clear();
        return PyNumber_AsSsize_t(number, PyExc_OverflowError);
    }
    // With room for an object's header, whose overflow would be another error than MemoryError.
    const Py_ssize_t largest = PY_SSIZE_T_MAX - 1024;
    return wide > PY_SSIZE_T_MAX ? largest : wide < PY_SSIZE_T_MIN ? -largest : wide;
}

int64_t tryout_length(PyObject *sized) {
    Py_ssize_t narrow = PyObject_Size(sized);
    if (narrow >= 0 || !PyErr_ExceptionMatches(PyExc_OverflowError)) return narrow;
    PyObject *overflow = PyErr_GetRaisedException();
    PyObject *length = PyRange_Check(sized) ? Py_NewRef(tryout_range_length(sized))
                                            : PyObject_CallMethod(sized, "__len__", NULL);
    int64_t wide = length == NULL ? -1 : PyLong_AsLongLong(length);
    Py_XDECREF(length);
    if (wide < 0) {
        PyErr_SetRaisedException(overflow);
        return -1;
    }
    Py_DECREF(overflow);
    return wide;
}

PyObject *tryout_item(PyObject *sequence, int64_t index) {
    PyObject *key = PyLong_FromLongLong(index);
    PyObject *item = key == NULL ? NULL : PyObject_GetItem(sequence, key);
    Py_XDECREF(key);
    return item;
}

int tryout_optional_int64(PyObject *number, void *result) {
    if (number == Py_None) return 1;
    int64_t value = PyLong_AsLongLong(number);
    *(int64_t *)result = value;
    return value != -1 || !PyErr_Occurred();
}
