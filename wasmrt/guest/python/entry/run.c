// Runs the program. No Python code of ours is on the stack meanwhile, so none shows in a traceback
// or counts against the recursion limit.
#include "entry.h"

#include <fcntl.h>
#include <marshal.h>
#include <pycore_pylifecycle.h>
#include <pycore_runtime.h>

#define WORK_DIR "/box/"

enum { EXIT_USAGE = 2, EXIT_INTERRUPTED = 130 };

// read_file returns a file's bytes, or NULL with errno set and no exception.
static PyObject *read_file(const char *name) {
    int fd = open(name, O_RDONLY);
    if (fd < 0) return NULL;
    struct stat info;
    PyObject *content = fstat(fd, &info) == 0 ? PyBytes_FromStringAndSize(NULL, info.st_size) : NULL;
    if (content != NULL && read(fd, PyBytes_AS_STRING(content), info.st_size) != info.st_size) Py_CLEAR(content);
    PyErr_Clear();
    close(fd);
    return content;
}

// precompiled returns the script's code as --compile left it, if it did, and hands the other files' code to the glue.
static PyObject *precompiled(const char *script) {
    char name[PATH_MAX];
    strlcpy(name, script, sizeof name);
    strlcat(name, ".bytecode", sizeof name);
    PyObject *content = read_file(name);
    if (content == NULL) return NULL;
    unlink(name);
    PyObject *both = PyMarshal_ReadObjectFromString(PyBytes_AS_STRING(content), PyBytes_GET_SIZE(content));
    Py_DECREF(content);
    PyObject *code, *modules;
    if (both == NULL || !PyArg_ParseTuple(both, "O!O!", &PyCode_Type, &code, &PyDict_Type, &modules)) return NULL;
    if (PyDict_GET_SIZE(modules) > 0 && PyObject_SetAttrString(glue, "precompiled", modules) < 0) return NULL;
    return code;
}

static PyObject *load_script(PyObject *script) {
    const char *name = PyUnicode_AsUTF8(script);
    if (name == NULL) return NULL;
    PyObject *code = precompiled(name);
    if (code != NULL || PyErr_Occurred()) return code;
    PyObject *source = read_file(name);
    if (source == NULL) {
        int number = tryout_linux_errno(errno);
        PySys_FormatStderr("python3: can't open file %R: [Errno %d] %s\n", script, number, tryout_linux_strerror(number));
        PyErr_SetObject(PyExc_SystemExit, PyLong_FromLong(EXIT_USAGE));
        return NULL;
    }
    return PyObject_CallFunction(PyDict_GetItemString(PyEval_GetBuiltins(), "compile"), "NOs", source, script, "exec");
}

static PyObject *run_script(PyObject *arguments, PyObject *globals) {
    PyObject *script = PyList_GET_ITEM(arguments, 0);
    PyObject *file = PyUnicode_FromFormat("%s%U", PyUnicode_READ_CHAR(script, 0) == '/' ? "" : WORK_DIR, script);
    if (file == NULL || PyDict_SetItemString(globals, "__file__", file) < 0) return NULL;
    if (PySys_SetObject("argv", arguments) < 0) return NULL;
    PyObject *code = load_script(script);
    return code == NULL ? NULL : PyEval_EvalCode(code, globals, globals);
}

// new_main replaces the snapshot's __main__, which can never die, and returns its dict.
static PyObject *new_main(void) {
    PyObject *modules = PyImport_GetModuleDict();
    PyObject *template = PyModule_GetDict(PyDict_GetItem(modules, &_Py_ID(__main__)));
    PyObject *module = PyModule_NewObject(&_Py_ID(__main__));
    if (module == NULL || PyDict_SetItem(modules, &_Py_ID(__main__), module) < 0) return NULL;
    Py_DECREF(module);
    return PyDict_Update(PyModule_GetDict(module), template) < 0 ? NULL : PyModule_GetDict(module);
}

static PyObject *run(void) {
    PyObject *arguments = prepare_run();
    PyObject *globals = arguments == NULL ? NULL : new_main();
    if (globals == NULL) return NULL;
    PyObject *first = PyList_GET_SIZE(arguments) > 0 ? PyList_GET_ITEM(arguments, 0) : NULL;
    if (first != NULL && PyUnicode_GET_LENGTH(first) > 0 && PyUnicode_READ_CHAR(first, 0) != '-') {
        return run_script(arguments, globals);
    }
    PyObject *action = PyObject_CallMethod(glue, "parse_options", "O", arguments);
    return action == NULL ? NULL : PyObject_CallNoArgs(action);
}

// report shows the exception that ended the program, and returns the exit code.
static int report(void) {
    int code = 1;
    if (_Py_HandleSystemExit(&code)) return code;
    if (PyErr_ExceptionMatches(PyExc_KeyboardInterrupt)) code = EXIT_INTERRUPTED;
    if (PyErr_ExceptionMatches(PyExc_MemoryError)) {
        // A request too large for 32 bits never reached the host, which knows the limit only by refusing growth.
        __builtin_wasm_memory_grow(0, (1 << 16) - __builtin_wasm_memory_size(0));
        release_reserve();
    }
    PyErr_Print();
    return code;
}

TRYOUT_EXPORT(tryout_run) int tryout_run(void) {
    start_output();
    int code = run() == NULL ? report() : 0;
    // Python's own exit code for output that it could not flush.
    if (finish_run() < 0) code = 120;
    drain_output();
    return code & 0xff;
}
