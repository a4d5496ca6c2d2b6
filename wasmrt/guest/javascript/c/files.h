// WASI's calls for the glue. A failure is the negated WASI error number. Paths are absolute.

#define ROOT 3
#define FOLLOW __WASI_LOOKUPFLAGS_SYMLINK_FOLLOW

static JSValue outcome(JSContext *ctx, __wasi_errno_t error, int64_t value) {
    return JS_NewInt64(ctx, error ? -error : value);
}

static int64_t integer(JSContext *ctx, JSValueConst value) {
    int64_t number = 0;
    if (JS_IsNumber(value))
        JS_ToInt64(ctx, &number, value);
    return number;
}

typedef struct {
    char text[PATH_MAX];
} Path;

// A path as WASI takes it, from the root. One that is too long is cut, and still too long for a name.
static const char *from_root(JSContext *ctx, Path *path, JSValueConst value) {
    const char *text = JS_ToCString(ctx, value);
    strlcpy(path->text, text && text[0] && text[1] ? text + 1 : ".", sizeof path->text);
    JS_FreeCString(ctx, text);
    return path->text;
}

NATIVE(open) {
    Path path;
    __wasi_fd_t fd;
    BOOL reads = JS_ToBool(ctx, argv[1]), writes = JS_ToBool(ctx, argv[2]);
    __wasi_rights_t to_read = __WASI_RIGHTS_FD_READ | __WASI_RIGHTS_FD_READDIR;
    __wasi_rights_t to_write = __WASI_RIGHTS_FD_WRITE | __WASI_RIGHTS_FD_FILESTAT_SET_SIZE;
    __wasi_rights_t rights = __WASI_RIGHTS_FD_SEEK | __WASI_RIGHTS_FD_TELL | __WASI_RIGHTS_FD_FILESTAT_GET |
                             (reads ? to_read : 0) | (writes ? to_write : 0);
    __wasi_fdflags_t flags = JS_ToBool(ctx, argv[4]) ? __WASI_FDFLAGS_APPEND : 0;
    __wasi_errno_t error =
        __wasi_path_open(ROOT, FOLLOW, from_root(ctx, &path, argv[0]), integer(ctx, argv[3]), rights, 0, flags, &fd);
    return outcome(ctx, error, fd);
}

NATIVE(close) {
    return outcome(ctx, __wasi_fd_close(integer(ctx, argv[0])), 0);
}

NATIVE(read) {
    __wasi_iovec_t into;
    if (!(into.buf = bytes_of(ctx, argv[1], &into.buf_len)))
        return JS_EXCEPTION;
    int64_t fd = integer(ctx, argv[0]), position = integer(ctx, argv[2]);
    size_t count;
    if (fd == 0)
        flush_all();
    __wasi_errno_t error = position < 0 ? __wasi_fd_read(fd, &into, 1, &count) : __wasi_fd_pread(fd, &into, 1, position, &count);
    return outcome(ctx, error, count);
}

// The rest of a file, as a string or as an ArrayBuffer.
NATIVE(readAll) {
    int fd = integer(ctx, argv[0]);
    __wasi_filestat_t status;
    __wasi_errno_t error = __wasi_fd_filestat_get(fd, &status);
    if (error || status.filetype == __WASI_FILETYPE_DIRECTORY)
        return outcome(ctx, error ? error : __WASI_ERRNO_ISDIR, 0);
    if (status.filetype != __WASI_FILETYPE_REGULAR_FILE)
        flush_all();
    size_t capacity = min_int64(status.size, INT32_MAX) + 1, length = 0, count;
    uint8_t *bytes = js_malloc(ctx, capacity);
    while (!(error = __wasi_fd_read(fd, &(__wasi_iovec_t){bytes + length, capacity - length}, 1, &count)) && count > 0) {
        if ((length += count) == capacity)
            bytes = js_realloc(ctx, bytes, capacity += capacity / 2 + 4096);
    }
    if (!error && !JS_ToBool(ctx, argv[1]))
        return JS_NewArrayBuffer(ctx, bytes, length, js_array_buffer_free, NULL, FALSE);
    JSValue text = error ? outcome(ctx, error, 0) : decode_utf8(ctx, bytes, length);
    js_free(ctx, bytes);
    return text;
}

// Takes a string or a typed array.
NATIVE(write) {
    int64_t fd = integer(ctx, argv[0]), position = integer(ctx, argv[2]);
    BOOL is_text = JS_IsString(argv[1]);
    __wasi_ciovec_t from;
    from.buf = is_text ? (const uint8_t *)encode_utf8(ctx, &from.buf_len, argv[1]) : bytes_of(ctx, argv[1], &from.buf_len);
    if (!from.buf)
        return JS_EXCEPTION;
    size_t count = from.buf_len;
    __wasi_errno_t error = 0;
    if (fd == 1 || fd == 2)
        put_bytes(fd, from.buf, count);
    else
        error = position < 0 ? __wasi_fd_write(fd, &from, 1, &count) : __wasi_fd_pwrite(fd, &from, 1, position, &count);
    if (is_text)
        JS_FreeCString(ctx, (const char *)from.buf);
    return outcome(ctx, error, count);
}

// Takes a descriptor or a path.
NATIVE(stat) {
    Path path;
    __wasi_filestat_t s;
    __wasi_errno_t error = JS_IsNumber(argv[0])
                               ? __wasi_fd_filestat_get(integer(ctx, argv[0]), &s)
                               : __wasi_path_filestat_get(ROOT, FOLLOW, from_root(ctx, &path, argv[0]), &s);
    if (error)
        return outcome(ctx, error, 0);
    JSValue fields[] = {JS_NewInt32(ctx, s.filetype), JS_NewInt64(ctx, s.size), JS_NewInt64(ctx, s.ino),
                        JS_NewFloat64(ctx, s.mtim / 1e6)};
    return js_create_array(ctx, countof(fields), fields);
}

NATIVE(list) {
    int fd = integer(ctx, argv[0]);
    JSValue names = JS_NewArray(ctx);
    uint8_t batch[4096];
    __wasi_dircookie_t cookie = 0;
    for (size_t used = sizeof batch, count = 0; used == sizeof batch;) {
        __wasi_errno_t error = __wasi_fd_readdir(fd, batch, sizeof batch, cookie, &used);
        if (error) {
            JS_FreeValue(ctx, names);
            return outcome(ctx, error, 0);
        }
        __wasi_dirent_t entry;
        for (size_t at = 0; at + sizeof entry <= used; at += entry.d_namlen) {
            memcpy(&entry, batch + at, sizeof entry);
            if ((at += sizeof entry) + entry.d_namlen > used)
                break;
            JS_DefinePropertyValueUint32(ctx, names, count++, decode_utf8(ctx, batch + at, entry.d_namlen), JS_PROP_C_W_E);
            cookie = entry.d_next;
        }
    }
    return names;
}

NATIVE(truncate) {
    return outcome(ctx, __wasi_fd_filestat_set_size(integer(ctx, argv[0]), integer(ctx, argv[1])), 0);
}

NATIVE(mkdir) {
    Path path;
    return outcome(ctx, __wasi_path_create_directory(ROOT, from_root(ctx, &path, argv[0])), 0);
}

NATIVE(rmdir) {
    Path path;
    return outcome(ctx, __wasi_path_remove_directory(ROOT, from_root(ctx, &path, argv[0])), 0);
}

NATIVE(unlink) {
    Path path;
    return outcome(ctx, __wasi_path_unlink_file(ROOT, from_root(ctx, &path, argv[0])), 0);
}

NATIVE(rename) {
    Path from, to;
    return outcome(ctx, __wasi_path_rename(ROOT, from_root(ctx, &from, argv[0]), ROOT, from_root(ctx, &to, argv[1])), 0);
}
