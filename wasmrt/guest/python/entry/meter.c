// The module _tryout_meter, which finds the heap's peak as _tracemalloc would if the allocator had its hooks.
// While it runs, small blocks come from malloc too, so the allocator's fast paths pay nothing for it.
#include "entry.h"
#include <malloc.h>

bool metering;
static int64_t held, peak; // beyond what was held at the start

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static void *counted(void *block) {
    if (metering) {
        held += malloc_usable_size(block);
        peak = Py_MAX(peak, held);
    }
    return block;
}

void *__wrap_malloc(size_t size) {
    return counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    size_t before = metering ? malloc_usable_size(block) : 0;
    void *moved = __real_realloc(block, size);
    if (moved != NULL) held -= before;
    return counted(moved);
}

void __wrap_free(void *block) {
    if (metering) held -= malloc_usable_size(block);
    __real_free(block);
}

static PyObject *start(PyObject *module, PyObject *unused) {
    memset(tryout_free_blocks, 0, sizeof tryout_free_blocks);
    metering = true;
    held = peak = 0;
    Py_RETURN_NONE;
}

static PyObject *get_traced_memory(PyObject *module, PyObject *unused) {
    return Py_BuildValue("LL", held, peak);
}

static PyObject *stop(PyObject *module, PyObject *unused) {
    metering = false;
    Py_RETURN_NONE;
}

PyObject *make_meter(void) {
    static PyMethodDef methods[] = {
        {"start", start, METH_NOARGS},
        {"get_traced_memory", get_traced_memory, METH_NOARGS},
        {"stop", stop, METH_NOARGS},
        {NULL},
    };
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_tryout_meter", .m_methods = methods};
    return PyModuleDef_Init(&module);
}
