// The host's side of the guest ABI, and the buffered standard streams.

#define OUTPUT_CAPACITY (64 * 1024)

static char output_space[2][OUTPUT_CAPACITY];
static tryout_pending outputs[2] = {{output_space[0]}, {output_space[1]}};
static BOOL on_terminal;

static void lacks(const char *what) {
    tryout_lacks(what, strlen(what));
}

static void flush(int fd) {
    tryout_pending *out = &outputs[fd - 1];
    __wasi_ciovec_t rest = {(uint8_t *)out->data, out->length};
    // Emptied first, or a host that stops us inside the write would deliver these bytes again.
    out->length = 0;
    for (size_t written; rest.buf_len > 0 && __wasi_fd_write(fd, &rest, 1, &written) == 0;) {
        rest.buf += written;
        rest.buf_len -= written;
    }
}

static void flush_all(void) {
    flush(1);
    flush(2);
}

static void put_bytes(int fd, const void *bytes, size_t length) {
    tryout_pending *out = &outputs[fd - 1];
    if (on_terminal)
        flush(3 - fd);
    for (const uint8_t *next = bytes, *end = next + length; next < end;) {
        if (out->length == OUTPUT_CAPACITY)
            flush(fd);
        size_t part = min_uint32(end - next, OUTPUT_CAPACITY - out->length);
        // A loop beats memory.copy, which leaves compiled code, for the few bytes of a usual line.
        if (part <= 32) {
            volatile char *to = out->data + out->length;
            for (size_t i = 0; i < part; i++)
                to[i] = next[i];
        } else {
            memcpy(out->data + out->length, next, part);
        }
        out->length += part;
        next += part;
    }
    if (on_terminal && memchr(bytes, '\n', length))
        flush(fd);
}

static void open_outputs(void) {
    __wasi_fdstat_t status;
    on_terminal = __wasi_fd_fdstat_get(1, &status) == 0 && status.fs_filetype == __WASI_FILETYPE_CHARACTER_DEVICE;
    tryout_output_buffer(1, &outputs[0]);
    tryout_output_buffer(2, &outputs[1]);
}

static _Noreturn void finish(int code) {
    flush_all();
    __wasi_proc_exit(code);
}

// As in Node, a program cannot catch this.
static _Noreturn void out_of_memory(void) {
    static const char message[] = "FATAL ERROR: JavaScript heap out of memory\n";
    // malloc turns down the largest requests without asking, and the host has to see a refusal.
    __builtin_wasm_memory_grow(0, 65536 - __builtin_wasm_memory_size(0));
    put_bytes(2, message, sizeof message - 1);
    finish(134);
}
