// Starts the interpreter once, for the snapshot that every run begins from.
#include "entry.h"

PyObject *glue;

static PyStatus initialize(void) {
    PyPreConfig early;
    PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1;
    PyStatus status = Py_PreInitialize(&early);
    if (PyStatus_Exception(status)) return status;

    if (PyImport_AppendInittab("_tryout_meter", make_meter) < 0) return PyStatus_NoMemory();
    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    config.use_environment = 0;
    config.parse_argv = 0;
    config.use_hash_seed = 1;
    config.hash_seed = 0;
    config.write_bytecode = 0;
    config.home = L"/usr";
    config.executable = L"/usr/bin/python3";
    config.stdlib_dir = L"/usr/lib/python3.13";
    config.module_search_paths_set = 1;
    config.module_search_paths = (PyWideStringList){.length = 1, .items = &config.stdlib_dir};
    return Py_InitializeFromConfig(&config);
}

static PyObject *lack(PyObject *module, PyObject *what) {
    const char *text = PyUnicode_AsUTF8(what);
    if (text == NULL) return NULL;
    tryout_lack(text);
    Py_RETURN_NONE;
}

static int warm_glue(void) {
    static PyMethodDef lack_method = {"lack", lack, METH_O};
    glue = PyImport_ImportModule("_tryout");
    if (glue == NULL) return -1;
    PyObject *result = PyObject_CallMethod(glue, "warm", "N", PyCFunction_New(&lack_method, NULL));
    Py_XDECREF(result);
    return result == NULL ? -1 : 0;
}

TRYOUT_EXPORT(tryout_warm) int tryout_warm(void) {
    PyStatus status = initialize();
    if (PyStatus_Exception(status)) Py_ExitStatusException(status);
    share_databases();
    if (warm_glue() < 0 || freeze_heap() < 0) {
        PyErr_Print();
        return 1;
    }
    restart_heap();
    return 0;
}
