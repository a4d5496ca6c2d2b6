// The one buffer of standard output. The host can see it, and delivers it if it stops the program;
// so it is written only when full or before the program waits, and flush() costs no host call.
// The __wrap_ functions stand, by the linker's doing, between wasi-libc and the host.
#include "entry.h"

enum { CAPACITY = 64 << 10 };

static char storage[CAPACITY];
static tryout_pending pending = {.data = storage};
static bool buffering, terminal;

__wasi_errno_t __real___wasi_fd_write(__wasi_fd_t, const __wasi_ciovec_t *, size_t, __wasi_size_t *);
__wasi_errno_t __real___wasi_fd_read(__wasi_fd_t, const __wasi_iovec_t *, size_t, __wasi_size_t *);
__wasi_errno_t __real___wasi_fd_close(__wasi_fd_t);
__wasi_errno_t __real___wasi_poll_oneoff(const __wasi_subscription_t *, __wasi_event_t *, __wasi_size_t, __wasi_size_t *);
_Noreturn void __real___wasi_proc_exit(__wasi_exitcode_t);

void start_output(void) {
    buffering = true;
    terminal = isatty(STDOUT_FILENO);
    tryout_output_buffer(STDOUT_FILENO, &pending);
}

static __wasi_errno_t write_all(const char *data, size_t length) {
    for (__wasi_size_t written; length > 0; data += written, length -= written) {
        __wasi_ciovec_t chunk = {(const uint8_t *)data, length};
        __wasi_errno_t error = __real___wasi_fd_write(STDOUT_FILENO, &chunk, 1, &written);
        if (error != 0) return error;
    }
    return 0;
}

static __wasi_errno_t drain(void) {
    size_t length = pending.length;
    // Emptied first, or a program that is stopped during the write would have it delivered twice.
    pending.length = 0;
    return write_all(storage, length);
}

void drain_output(void) {
    (void)drain();
}

int tryout_is_stdout(PyObject *raw) {
    return buffering && tryout_fileio_fd(raw) == STDOUT_FILENO;
}

int tryout_output(const char *data, size_t length) {
    __wasi_errno_t error = length > CAPACITY - pending.length ? drain() : 0;
    if (error == 0 && length > CAPACITY) {
        error = write_all(data, length);
    } else if (error == 0) {
        memcpy(storage + pending.length, data, length);
        pending.length += length;
        if (terminal && (memchr(data, '\n', length) || memchr(data, '\r', length))) error = drain();
    }
    if (error == 0) return 0;
    errno = error;
    PyErr_SetFromErrno(PyExc_OSError);
    return -1;
}

void tryout_flush(void) {
    if (terminal) drain_output();
}

__wasi_errno_t __wrap___wasi_fd_write(__wasi_fd_t fd, const __wasi_ciovec_t *chunks, size_t count, __wasi_size_t *written) {
    drain_output();
    return __real___wasi_fd_write(fd, chunks, count, written);
}

__wasi_errno_t __wrap___wasi_fd_read(__wasi_fd_t fd, const __wasi_iovec_t *chunks, size_t count, __wasi_size_t *got) {
    drain_output();
    return __real___wasi_fd_read(fd, chunks, count, got);
}

__wasi_errno_t __wrap___wasi_fd_close(__wasi_fd_t fd) {
    if (fd == STDOUT_FILENO) {
        drain_output();
        buffering = false;
    }
    return __real___wasi_fd_close(fd);
}

__wasi_errno_t __wrap___wasi_poll_oneoff(const __wasi_subscription_t *in, __wasi_event_t *out, __wasi_size_t count,
                                         __wasi_size_t *ready) {
    drain_output();
    return __real___wasi_poll_oneoff(in, out, count, ready);
}

_Noreturn void __wrap___wasi_proc_exit(__wasi_exitcode_t code) {
    drain_output();
    __real___wasi_proc_exit(code & 0xff);
}
