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

// Set once the program has failed: what our own report reads is no need of the program's.
static BOOL reporting;

NATIVE(beginReport) {
    reporting = TRUE;
    return JS_UNDEFINED;
}

// Defines an inexact message, or the frames of a stack, for read_lazy_text. It takes over the atom.
static void define_lazy_text(JSContext *ctx, JSValueConst error, JSAtom key, JSAtom text) {
    JS_DefineAutoInitProperty(ctx, error, key, LAZY_TEXT, (void *)text, JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
}

// The text of a plain string property, own or inherited. It runs no getter: the stack may be used up.
static JSValue peek_text(JSContext *ctx, JSObject *object, JSAtom key) {
    for (JSObject *holder = object; holder; holder = holder->shape->proto) {
        JSProperty *property;
        JSShapeProperty *shape = find_own_property(&property, holder, key);
        if (!shape)
            continue;
        if ((shape->flags & JS_PROP_TMASK) == JS_PROP_AUTOINIT && js_autoinit_get_id(property) == LAZY_TEXT)
            return read_lazy_text(ctx, holder, key, property->u.init.opaque);
        if ((shape->flags & JS_PROP_TMASK) == JS_PROP_NORMAL && JS_IsString(property->u.value))
            return JS_ToString(ctx, property->u.value);
        break;
    }
    return JS_AtomToString(ctx, key == JS_ATOM_name ? JS_ATOM_Error : JS_ATOM_empty_string);
}

static JSValue with_heading(JSContext *ctx, JSObject *error, JSValue frames) {
    JSValue name = peek_text(ctx, error, JS_ATOM_name), message = peek_text(ctx, error, JS_ATOM_message);
    name = JS_ConcatString3(ctx, "", name, JS_IsEmptyString(message) ? "" : ": ");
    return JS_ToStringFree(ctx, JS_ConcatString(ctx, JS_ConcatString(ctx, name, message), frames));
}

// As in V8, a stack gets its heading when it is first read, by when a subclass has set its name.
static JSValue read_lazy_text(JSContext *ctx, JSObject *error, JSAtom key, void *text) {
    if (key == JS_ATOM_stack)
        return with_heading(ctx, error, JS_AtomToString(ctx, (JSAtom)text));
    if (!reporting)
        lacks("Node's wording of an error message");
    return JS_AtomToString(ctx, (JSAtom)text);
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

    JSValue text = decode_utf8(ctx, frames.buf, frames.size);
    dbuf_free(&frames);
    JSObject *object = JS_VALUE_GET_OBJ(error);
    if (object->class_id == JS_CLASS_ERROR && object->extensible && !find_own_property1(object, JS_ATOM_stack))
        define_lazy_text(ctx, error, JS_ATOM_stack, JS_NewAtomStr(ctx, JS_VALUE_GET_STRING(text)));
    else
        JS_DefinePropertyValue(ctx, error, JS_ATOM_stack, with_heading(ctx, object, text),
                               JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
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

NATIVE(framesOf) {
    JSProperty *stack;
    JSShapeProperty *shape =
        JS_IsError(ctx, argv[0]) ? find_own_property(&stack, JS_VALUE_GET_OBJ(argv[0]), JS_ATOM_stack) : NULL;
    BOOL unread = shape && (shape->flags & JS_PROP_TMASK) == JS_PROP_AUTOINIT;
    return JS_AtomToString(ctx, unread ? (JSAtom)stack->u.init.opaque : JS_ATOM_empty_string);
}

NATIVE(captureStackTrace) {
    if (!JS_IsObject(argv[0]))
        return JS_ThrowTypeErrorNotAnObject(ctx);
    if (JS_IsError(ctx, argv[0]))
        JS_DeleteProperty(ctx, argv[0], JS_ATOM_stack, 0);
    record_stack(ctx, argv[0], NULL, 0, 0, argv[1]);
    return JS_UNDEFINED;
}
