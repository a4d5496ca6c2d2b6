// Tells the host what the program met that a native Python would have given it.
#include "entry.h"

#define DECIMAL_RANGE "valid range for"

static bool told;

void tryout_lack(const char *what) {
    // The host keeps only the first, and warm-up is no program.
    if (told || glue == NULL) return;
    told = true;
    tryout_lacks(what, strlen(what));
}

// may_be_lack passes over, cheaply, the exceptions that programs raise by the million.
static bool may_be_lack(PyObject *exception) {
    PyObject *type = (PyObject *)Py_TYPE(exception);
    if (type == PyExc_AttributeError) {
        PyObject *owner = ((PyAttributeErrorObject *)exception)->obj;
        return owner != NULL && PyModule_Check(owner);
    }
    if (type == PyExc_ValueError) {
        PyObject *args = ((PyBaseExceptionObject *)exception)->args;
        PyObject *message = PyTuple_GET_SIZE(args) == 1 ? PyTuple_GET_ITEM(args, 0) : Py_None;
        return PyUnicode_Check(message) && PyUnicode_IS_ASCII(message) &&
               strncmp(PyUnicode_DATA(message), DECIMAL_RANGE, strlen(DECIMAL_RANGE)) == 0;
    }
    return type == PyExc_ModuleNotFoundError || type == PyExc_ImportError || type == PyExc_OverflowError ||
           type == PyExc_OSError || type == PyExc_NotImplementedError;
}

// tryout_notice sees each exception at each frame that it passes through.
void tryout_notice(PyObject *exception, PyFrameObject *frame) {
    static bool noticing;
    if (told || noticing || glue == NULL || !may_be_lack(exception)) return;
    PyThreadState *thread = PyThreadState_Get();
    noticing = true;
    PyThreadState_EnterTracing(thread);
    PyObject *what = PyObject_CallMethod(glue, "explain", "OO", exception, frame);
    const char *text = what == NULL || what == Py_None ? NULL : PyUnicode_AsUTF8(what);
    if (text != NULL) tryout_lack(text);
    Py_XDECREF(what);
    PyErr_Clear();
    PyThreadState_LeaveTracing(thread);
    noticing = false;
}
