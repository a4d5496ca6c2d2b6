// The process as the glue sees it: arguments, clocks, waiting, printing and leaving.

typedef __wasi_errno_t GetSizes(__wasi_size_t *count, __wasi_size_t *size);
typedef __wasi_errno_t GetStrings(uint8_t **strings, uint8_t *space);

static JSValue string_list(JSContext *ctx, GetSizes *get_sizes, GetStrings *get_strings) {
    JSValue list = JS_NewArray(ctx);
    size_t count, size;
    if (get_sizes(&count, &size) || count == 0)
        return list;
    uint8_t **strings = js_malloc(ctx, count * sizeof *strings + size);
    if (get_strings(strings, (uint8_t *)(strings + count)) == 0) {
        for (size_t i = 0; i < count; i++)
            JS_DefinePropertyValueUint32(ctx, list, i, JS_NewString(ctx, (char *)strings[i]), JS_PROP_C_W_E);
    }
    js_free(ctx, strings);
    return list;
}

NATIVE(environment) {
    return string_list(ctx, __wasi_environ_sizes_get, __wasi_environ_get);
}

static __wasi_timestamp_t started;

static __wasi_timestamp_t monotonic(void) {
    __wasi_timestamp_t now;
    return __wasi_clock_time_get(__WASI_CLOCKID_MONOTONIC, 1, &now) ? 0 : now;
}

// Milliseconds since the run began.
NATIVE(now) {
    return JS_NewFloat64(ctx, (monotonic() - started) / 1e6);
}

// Waits so many milliseconds, or for stdin if asked to, and says whether stdin is ready.
NATIVE(wait) {
    double delay;
    if (JS_ToFloat64(ctx, &delay, argv[0]))
        return JS_EXCEPTION;
    __wasi_subscription_t wanted[2];
    size_t count = 0, happened;
    if (JS_ToBool(ctx, argv[1]))
        wanted[count++] = (__wasi_subscription_t){.u = {__WASI_EVENTTYPE_FD_READ, {.fd_read = {0}}}};
    if (isfinite(delay)) {
        __wasi_subscription_clock_t clock = {__WASI_CLOCKID_MONOTONIC, fmax(delay, 0) * 1e6};
        wanted[count++] = (__wasi_subscription_t){.u = {__WASI_EVENTTYPE_CLOCK, {.clock = clock}}};
    }
    flush_all();
    __wasi_event_t events[2];
    // If stdin cannot be waited for, reading it says why.
    if (__wasi_poll_oneoff(wanted, events, count, &happened))
        return JS_NewBool(ctx, JS_ToBool(ctx, argv[1]));
    while (happened > 0 && events[happened - 1].type != __WASI_EVENTTYPE_FD_READ)
        happened--;
    return JS_NewBool(ctx, happened > 0);
}

static BOOL prints_plainly(JSValueConst value) {
    if (JS_TAG_IS_FLOAT64(JS_VALUE_GET_TAG(value)))
        return JS_VALUE_GET_FLOAT64(value) != 0; // -0 shows its sign
    return JS_IsString(value) || JS_IsNumber(value) || JS_IsBool(value) || JS_IsNull(value) || JS_IsUndefined(value);
}

// Prints a line of values that need no formatting, or nothing.
static BOOL print_plainly(JSContext *ctx, int fd, int count, JSValueConst *values) {
    for (int i = 0; i < count; i++) {
        if (!prints_plainly(values[i]))
            return FALSE;
    }
    for (int i = 0; i < count; i++) {
        if (i > 0)
            put_bytes(fd, " ", 1);
        if (JS_VALUE_GET_TAG(values[i]) == JS_TAG_INT) {
            char digits[16];
            put_bytes(fd, digits, i32toa(digits, JS_VALUE_GET_INT(values[i])));
            continue;
        }
        size_t length;
        const char *text = encode_utf8(ctx, &length, values[i]);
        BOOL is_format = i == 0 && count > 1 && memchr(text, '%', length);
        if (!is_format)
            put_bytes(fd, text, length);
        JS_FreeCString(ctx, text);
        if (is_format)
            return FALSE;
    }
    put_bytes(fd, "\n", 1);
    return TRUE;
}

static BOOL indented;
static JSAtom write_key;

NATIVE(setIndented) {
    indented = JS_ToBool(ctx, argv[0]);
    return JS_UNDEFINED;
}

enum { STREAM, ITS_WRITE, FORMAT_AND_PRINT, PRINTER_FIELDS };

static JSValue print(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int fd, JSValue *printer) {
    // A program may have replaced write, to capture its own output.
    JSProperty *write;
    BOOL direct = find_own_property(&write, JS_VALUE_GET_OBJ(printer[STREAM]), write_key) &&
                  write->u.value == printer[ITS_WRITE];
    if (direct && !indented && print_plainly(ctx, fd, argc, argv))
        return JS_UNDEFINED;
    return JS_Call(ctx, printer[FORMAT_AND_PRINT], self, argc, argv);
}

// Makes console.log and its like, from a descriptor and the printer's fields.
NATIVE(printer) {
    write_key = JS_NewAtom(ctx, "write");
    return JS_NewCFunctionData(ctx, print, 0, integer(ctx, argv[0]), PRINTER_FIELDS, argv + 1);
}

NATIVE(onTerminal) {
    return JS_NewBool(ctx, on_terminal);
}

NATIVE(memory) {
    return pair(ctx, JS_NewUint32(ctx, ctx->rt->malloc_state.malloc_size), JS_NewInt64(ctx, __builtin_wasm_memory_size(0) * 65536LL));
}

NATIVE(lacks) {
    const char *what = JS_ToCString(ctx, argv[0]);
    if (!what)
        return JS_EXCEPTION;
    lacks(what);
    JS_FreeCString(ctx, what);
    return JS_UNDEFINED;
}

NATIVE(exit) {
    finish(integer(ctx, argv[0]) & 0xff);
}
