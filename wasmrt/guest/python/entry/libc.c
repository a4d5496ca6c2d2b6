// Mends wasi-libc where it would give a program a wrong answer. The linker puts each __wrap_ function in the place of its own.
#include "entry.h"

#include <sys/times.h>

// wasi-libc passes off the time since start-up as CPU time, and start-up was before the snapshot.
clock_t __wrap_clock(void) {
    _Static_assert(CLOCKS_PER_SEC == 1000000000, "WASI counts nanoseconds");
    __wasi_timestamp_t used;
    return __wasi_clock_time_get(__WASI_CLOCKID_PROCESS_CPUTIME_ID, 1, &used) == 0 ? (clock_t)used : -1;
}

clock_t __wrap_times(struct tms *times) {
    *times = (struct tms){.tms_utime = __wrap_clock()};
    __wasi_timestamp_t now;
    return __wasi_clock_time_get(__WASI_CLOCKID_MONOTONIC, 1, &now) == 0 ? (clock_t)now : -1;
}

int __real___wasilibc_find_relpath_alloc(const char *, const char **, char **, size_t *, int);

// wasi-libc takes an empty path for the current folder, where it names no file.
int __wrap___wasilibc_find_relpath_alloc(const char *path, const char **prefix, char **relative, size_t *size, int grow) {
    if (path[0] != '\0') return __real___wasilibc_find_relpath_alloc(path, prefix, relative, size, grow);
    errno = ENOENT;
    return -1;
}
