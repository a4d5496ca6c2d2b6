// The engine's errors in V8's words. Where the words cannot be matched, a program that reads the
// message is reported as lacking them; one that only catches the error is not.

typedef enum {
    EXACT,
    INEXACT,
    LIMIT, // V8 would have gone on
} Match;

// QuickJS's format, and V8's for the same arguments. Whatever is not listed is inexact.
static const struct {
    const char *ours, *theirs;
    Match match;
} wordings[] = {
    {EXACTLY, EXACTLY},
    {"cannot read property '%s' of null", "Cannot read properties of null (reading '%s')"},
    {"cannot read property '%s' of undefined", "Cannot read properties of undefined (reading '%s')"},
    {"cannot set property '%s' of null", "Cannot set properties of null (setting '%s')"},
    {"cannot set property '%s' of undefined", "Cannot set properties of undefined (setting '%s')"},
    {"'%s' is not defined", "%s is not defined"},
    {"%s is not initialized", "Cannot access '%s' before initialization"},
    {"invalid array length", "Invalid array length"},
    {"invalid string length", "Invalid string length"},
    {"empty array", "Reduce of empty array with no initial value"},
    {"cannot convert to object", "Cannot convert undefined or null to object"},
    {"BigInt division by zero", "Division by zero"},
    {"Do not know how to serialize a BigInt", "Do not know how to serialize a BigInt"},
    {"Date value is NaN", "Invalid time value"},
    {"radix must be between 2 and 36", "toString() radix must be between 2 and 36"},
    {"cannot convert symbol to string", "Cannot convert a Symbol value to a string"},
    {"cannot convert symbol to number", "Cannot convert a Symbol value to a number"},
    {"bigint argument with unary +", "Cannot convert a BigInt value to a number"},
    {"cannot convert bigint to number", "Cannot mix BigInt and other types, use explicit conversions", INEXACT},
    {"'%s' is read-only", "Cannot assign to read only property '%s' of object", INEXACT},
    {"circular reference", "Converting circular structure to JSON", INEXACT},
    {"unexpected token in expression: '%.*s'", "Unexpected token '%.*s'", INEXACT},
    {"unexpected end of string", "Invalid or unexpected token: the string is not closed", INEXACT},
    {"expecting '%c'", "Unexpected token: expected '%c'", INEXACT},
    {"invalid redefinition of lexical identifier", "Identifier has already been declared", INEXACT},
    {"missing initializer for const variable", "Missing initializer in const declaration"},
    {"invalid assignment left-hand side", "Invalid left-hand side in assignment"},
    {"Could not find export '%s' in module '%s'", "No export named '%s' in module '%s'", INEXACT},
    {"invalid regular expression flags", "Invalid regular expression flags", LIMIT},
    {"BigInt is too large to allocate", "Maximum BigInt size exceeded", LIMIT},
    {"BigInt is too large", "Maximum BigInt size exceeded", LIMIT},
    {"invalid array buffer length", "Array buffer allocation failed", LIMIT},
};

static JSValue throw_error(JSContext *ctx, int kind, const char *format, va_list args, BOOL with_stack) {
    // V8 has no InternalError: those are limits of QuickJS.
    Match match = kind == JS_INTERNAL_ERROR ? LIMIT : INEXACT;
    for (size_t i = 0; i < countof(wordings); i++) {
        if (strcmp(format, wordings[i].ours) == 0) {
            format = wordings[i].theirs;
            match = wordings[i].match;
            break;
        }
    }
    char message[256];
    vsnprintf(message, sizeof message, format, args);
    if (match == LIMIT) {
        char what[sizeof message + 32];
        snprintf(what, sizeof what, "a wider limit (%s)", message);
        lacks(what);
    } else if (kind == JS_SYNTAX_ERROR && strstr(message, "in module 'node:")) {
        lacks(message + strlen("No "));
    }

    JSValue prototype = ctx->native_error_proto[kind == JS_INTERNAL_ERROR ? JS_RANGE_ERROR : kind];
    JSValue error = JS_NewObjectProtoClass(ctx, prototype, JS_CLASS_ERROR);
    if (match == INEXACT)
        define_lazy_text(ctx, error, JS_ATOM_message, JS_NewAtom(ctx, message));
    else
        JS_DefinePropertyValue(ctx, error, JS_ATOM_message, JS_NewString(ctx, message), JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
    if (with_stack)
        record_stack(ctx, error, NULL, 0, 0, JS_UNDEFINED);
    return JS_Throw(ctx, error);
}

static JSValue throw_stack_overflow(JSContext *ctx) {
    lacks("deep recursion");
    return JS_ThrowRangeError(ctx, EXACTLY, "Maximum call stack size exceeded");
}

static JSValue throw_nullish_read(JSContext *ctx, JSValueConst object, JSValue key) {
    // Naming an object would run its toString.
    JSAtom name = JS_IsObject(key) ? JS_NewAtom(ctx, "#<Object>") : JS_ValueToAtom(ctx, key);
    JS_GetProperty(ctx, object, name);
    JS_FreeAtom(ctx, name);
    JS_FreeValue(ctx, key);
    return JS_EXCEPTION;
}

static const char *source_at(Position position) {
    const Source *source = find_source(position.file);
    const char *text = source ? source->text + source->indent : NULL;
    for (int line = 1; text && line < position.line; line++)
        text = (text = strchr(text, '\n')) ? text + 1 : NULL;
    for (int column = 1; text && *text && column < position.column; column++)
        while ((*++text & 0xc0) == 0x80) {}
    return text;
}

// V8 names the callee. A call's position is its parenthesis, so a dotted name can be read off the source.
static JSValue throw_not_callable(JSContext *ctx) {
    Position position = position_of(ctx, ctx->rt->current_stack_frame);
    const char *end = source_at(position), *start = end;
    if (!end || *end != '(')
        return JS_ThrowTypeError(ctx, "value is not a function");
    const char *first = source_at((Position){position.file, 1, 1});
    while (start > first && (start[-1] == '.' || start[-1] & 0x80 || lre_js_is_ident_next(start[-1])))
        start--;
    if (start == end || *start == '.')
        return JS_ThrowTypeError(ctx, "(intermediate value)%.*s is not a function", (int)(end - start), start);
    char message[256];
    snprintf(message, sizeof message, "%.*s is not a function", (int)(end - start), start);
    return JS_ThrowTypeError(ctx, EXACTLY, message);
}

// For errors of the glue whose message is not Node's.
NATIVE(markInexact) {
    JSValue message = JS_GetProperty(ctx, argv[0], JS_ATOM_message);
    if (JS_IsString(message) && JS_DeleteProperty(ctx, argv[0], JS_ATOM_message, 0) > 0)
        define_lazy_text(ctx, argv[0], JS_ATOM_message, JS_ValueToAtom(ctx, message));
    JS_FreeValue(ctx, message);
    return JS_DupValue(ctx, argv[0]);
}
