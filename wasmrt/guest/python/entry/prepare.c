// Binds a copy of the snapshot to its own arguments, environment, folder, clock and randomness.
// This is in C because it is paid for by every test; what few runs need is left to lib/_tryout.py.
#include "entry.h"

#include <dirent.h>

typedef __wasi_errno_t (*sizes_call)(__wasi_size_t *count, __wasi_size_t *bytes);
typedef __wasi_errno_t (*strings_call)(uint8_t **strings, uint8_t *buffer);

// host_strings reads the arguments or the environment, as an array that ends with NULL.
static char **host_strings(sizes_call sizes, strings_call fill) {
    __wasi_size_t count, bytes;
    if (sizes(&count, &bytes) != 0) abort();
    uint8_t **strings = PyMem_Malloc((count + 1) * sizeof *strings + bytes);
    if (strings == NULL || fill(strings, (uint8_t *)(strings + count + 1)) != 0) abort();
    strings[count] = NULL;
    return (char **)strings;
}

static PyObject *shared(const char *name) {
    return PyDict_GetItemString(PyModule_GetDict(glue), name);
}

// The run is short and its memory is thrown away whole, so nothing here releases its references.
static int read_environment(void) {
    PyObject *environment = shared("environment");
    for (char **variable = host_strings(__wasi_environ_sizes_get, __wasi_environ_get); *variable; variable++) {
        char *equals = strchr(*variable, '=');
        if (equals == NULL) continue;
        PyObject *name = PyBytes_FromStringAndSize(*variable, equals - *variable);
        PyObject *value = PyBytes_FromString(equals + 1);
        if (name == NULL || value == NULL || PyDict_SetItem(environment, name, value) < 0) return -1;
    }
    return 0;
}

static int reseed(void) {
    uint8_t seed[32];
    if (__wasi_random_get(seed, sizeof seed) != 0) abort();
    seed[sizeof seed - 1] |= 0x80; // so that every run's seed is as long, and as much work
    PyObject *number = PyLong_FromUnsignedNativeBytes(seed, sizeof seed, -1);
    return number == NULL || PyObject_CallOneArg(shared("seed"), number) == NULL ? -1 : 0;
}

// restart_logging makes a record's relativeCreated count from this run, and not from the snapshot.
static int restart_logging(void) {
    PyTime_t now;
    PyObject *start = PyTime_Time(&now) < 0 ? NULL : PyLong_FromLongLong(now);
    return start == NULL ? -1 : PyDict_SetItemString(shared("logging_state"), "_startTime", start);
}

// shadows reports whether the folder has a module with the name of one that was imported ahead of time.
static bool shadows(const char *folder) {
    DIR *entries = opendir(folder);
    if (entries == NULL) return false;
    PyObject *preloaded = shared("preloaded");
    bool found = false;
    for (struct dirent *entry; !found && (entry = readdir(entries)) != NULL;) {
        size_t stem = strcspn(entry->d_name, ".");
        if (entry->d_type != DT_DIR && strcmp(entry->d_name + stem, ".py") != 0) continue;
        PyObject *name = PyBytes_FromStringAndSize(entry->d_name, stem);
        found = name != NULL && PySet_Contains(preloaded, name) == 1;
    }
    closedir(entries);
    return found;
}

// prepare_run returns the arguments that follow the interpreter's name.
PyObject *prepare_run(void) {
    PyObject *arguments = PyList_New(0);
    char **strings = host_strings(__wasi_args_sizes_get, __wasi_args_get);
    for (char **argument = strings + 1; arguments != NULL && *argument; argument++) {
        PyObject *text = PyUnicode_DecodeFSDefault(*argument);
        if (text == NULL || PyList_Append(arguments, text) < 0) return NULL;
    }
    if (arguments == NULL || read_environment() < 0 || reseed() < 0 || restart_logging() < 0) return NULL;
    if (strings[1] == NULL) return arguments;

    char *slash = strings[1][0] == '-' ? NULL : strrchr(strings[1], '/');
    if (slash != NULL) {
        slash[1] = '\0';
        if (PyObject_CallMethod(glue, "search_beside", "O", PyList_GET_ITEM(arguments, 0)) == NULL) return NULL;
    }
    // A script in a subfolder may well put the work folder on its path.
    bool shadowed = shadows(".") || (slash != NULL && shadows(strings[1]));
    if (shadowed && PyObject_CallMethod(glue, "forget_preloaded", NULL) == NULL) return NULL;
    return arguments;
}
