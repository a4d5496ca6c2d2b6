// Stack traces as V8 writes them. The glue is compiled without line tables, which is how its frames are left out.

// A Source is a file of the program. Its first line was compiled after `indent` characters of ours.
typedef struct Source {
    struct Source *next;
    JSAtom name;
    const char *text;
    int indent;
} Source;

typedef struct {
    JSAtom file;
    int line, column;
} Position;

static Source *sources;
static JSValue error_constructor;
static Position last_throw;
static JSValue last_thrown; // compared, never read

static const Source *find_source(JSAtom name) {
    const Source *source = sources;
    while (source && source->name != name)
        source = source->next;
    return source;
}

static Position in_source(Position position) {
    const Source *source = find_source(position.file);
    if (source && position.line == 1)
        position.column = max_int(position.column - source->indent, 1);
    return position;
}

// Where a frame of the program stands; any other frame has no file.
static Position position_of(JSContext *ctx, const JSStackFrame *frame) {
    JSFunctionBytecode *code = frame ? JS_GetFunctionBytecode(frame->cur_func) : NULL;
    if (!code || !code->has_debug)
        return (Position){JS_ATOM_NULL};
    Position position = {code->debug.filename};
    position.line = find_line_num(ctx, code, frame->cur_pc - code->byte_code_buf - 1, &position.column);
    return in_source(position);
}

static void put_position(JSContext *ctx, DynBuf *out, Position position) {
    const char *file = JS_AtomToCString(ctx, position.file);
    dbuf_printf(out, "%s:%d:%d", file, position.line, position.column);
    JS_FreeCString(ctx, file);
}

static void put_frames(JSContext *ctx, DynBuf *out, JSValueConst above) {
    JSStackFrame *frame = ctx->rt->current_stack_frame;
    for (JSStackFrame *f = JS_IsObject(above) ? frame : NULL; f; f = f->prev_frame) {
        if (f->cur_func == above) {
            frame = f->prev_frame;
            break;
        }
    }
    int room = 0;
    JSValue limit = JS_GetPropertyStr(ctx, error_constructor, "stackTraceLimit");
    if (JS_IsNumber(limit))
        JS_ToInt32Sat(ctx, &room, limit);
    JS_FreeValue(ctx, limit);

    for (; frame && room > 0; frame = frame->prev_frame) {
        Position position = position_of(ctx, frame);
        if (position.file == JS_ATOM_NULL)
            continue;
        const char *name = get_func_name(ctx, frame->cur_func);
        BOOL named = name && name[0];
        dbuf_printf(out, named ? "\n    at %s (" : "\n    at ", name);
        put_position(ctx, out, position);
        dbuf_putstr(out, named ? ")" : "");
        JS_FreeCString(ctx, name);
        room--;
    }
}

// The text of a plain string property, own or inherited. It runs no getter: the stack may be used up.
static JSValue peek_text(JSContext *ctx, JSValueConst object, JSAtom key) {
    for (JSObject *holder = JS_VALUE_GET_OBJ(object); holder; holder = holder->shape->proto) {
        JSProperty *property;
        JSShapeProperty *shape = find_own_property(&property, holder, key);
        if (!shape)
            continue;
        if ((shape->flags & JS_PROP_TMASK) == JS_PROP_AUTOINIT && js_autoinit_get_id(property) == INEXACT_MESSAGE)
            return JS_AtomToString(ctx, (JSAtom)property->u.init.opaque);
        if ((shape->flags & JS_PROP_TMASK) == JS_PROP_NORMAL && JS_IsString(property->u.value))
            return JS_ToString(ctx, property->u.value);
        break;
    }
    return JS_AtomToString(ctx, key == JS_ATOM_name ? JS_ATOM_Error : JS_ATOM_empty_string);
}

// Sets error.stack, without the frames from the latest call of `above` on. A syntax error names its file.
static void record_stack(JSContext *ctx, JSValueConst error, const char *file, int line, int column, JSValueConst above) {
    if (!JS_IsObject(error))
        return;
    DynBuf frames;
    js_dbuf_init(ctx, &frames);
    if (file) {
        JSAtom name = JS_NewAtom(ctx, file);
        if (find_source(name)) {
            dbuf_putstr(&frames, "\n    at ");
            put_position(ctx, &frames, in_source((Position){name, line, column}));
        }
        JS_FreeAtom(ctx, name);
    }
    put_frames(ctx, &frames, above);

    JSValue stack = peek_text(ctx, error, JS_ATOM_name), message = peek_text(ctx, error, JS_ATOM_message);
    stack = JS_ConcatString3(ctx, "", stack, JS_IsEmptyString(message) ? "" : ": ");
    stack = JS_ConcatString(ctx, JS_ConcatString(ctx, stack, message), decode_utf8(ctx, frames.buf, frames.size));
    dbuf_free(&frames);
    JS_DefinePropertyValue(ctx, error, JS_ATOM_stack, stack, JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
}

// A thrown value that is no Error has no stack to say where it came from.
static void record_throw(JSContext *ctx, JSValueConst thrown) {
    if (thrown == last_thrown || JS_IsError(ctx, thrown))
        return;
    last_thrown = thrown;
    JS_FreeAtom(ctx, last_throw.file);
    last_throw = position_of(ctx, ctx->rt->current_stack_frame);
    JS_DupAtom(ctx, last_throw.file);
}

NATIVE(thrownAt) {
    if (argv[0] != last_thrown || last_throw.file == JS_ATOM_NULL)
        return JS_UNDEFINED;
    DynBuf out;
    js_dbuf_init(ctx, &out);
    put_position(ctx, &out, last_throw);
    JSValue text = decode_utf8(ctx, out.buf, out.size);
    dbuf_free(&out);
    return text;
}

NATIVE(captureStackTrace) {
    if (!JS_IsObject(argv[0]))
        return JS_ThrowTypeErrorNotAnObject(ctx);
    record_stack(ctx, argv[0], NULL, 0, 0, argv[1]);
    return JS_UNDEFINED;
}
