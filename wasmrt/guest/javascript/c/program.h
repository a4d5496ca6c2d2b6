// Compiling the program's files, and the engine's calls back into the glue.

static struct {
    JSValue main, resolve, load, rejection;
} hooks;

NATIVE(setHooks) {
    hooks.main = JS_GetPropertyStr(ctx, argv[0], "main");
    hooks.resolve = JS_GetPropertyStr(ctx, argv[0], "resolve");
    hooks.load = JS_GetPropertyStr(ctx, argv[0], "load");
    hooks.rejection = JS_GetPropertyStr(ctx, argv[0], "rejection");
    return JS_UNDEFINED;
}

static JSValue compile(JSContext *ctx, JSValueConst name, JSValueConst code, int indent, int flags) {
    size_t length;
    const char *file = JS_ToCString(ctx, name), *text = JS_ToCStringLen(ctx, &length, code);
    if (!file || !text)
        return JS_EXCEPTION;
    Source *source = js_malloc(ctx, sizeof *source);
    *source = (Source){sources, JS_NewAtom(ctx, file), text, indent};
    sources = source;
    JSValue compiled = JS_Eval(ctx, text, length, file, flags);
    JS_FreeCString(ctx, file);
    return compiled;
}

// The value of a script whose first `indent` characters are not the file's.
NATIVE(evaluateScript) {
    return compile(ctx, argv[0], argv[1], integer(ctx, argv[2]), JS_EVAL_TYPE_GLOBAL);
}

static JSValue compile_module(JSContext *ctx, JSValueConst name, JSValueConst code) {
    return compile(ctx, name, code, 0, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
}

NATIVE(checkModule) {
    JSValue module = compile_module(ctx, argv[0], argv[1]);
    return JS_IsException(module) ? module : JS_UNDEFINED;
}

static char *resolve_module(JSContext *ctx, const char *importer, const char *specifier, void *opaque) {
    JSValue args[] = {JS_NewString(ctx, specifier), JS_NewString(ctx, importer)};
    JSValue url = JS_Call(ctx, hooks.resolve, JS_UNDEFINED, 2, args);
    const char *text = JS_IsException(url) ? NULL : JS_ToCString(ctx, url);
    char *copy = text ? js_strdup(ctx, text) : NULL;
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, url);
    JS_FreeValue(ctx, args[0]);
    JS_FreeValue(ctx, args[1]);
    return copy;
}

// The glue gives the module's code, and fills in its import.meta.
static JSModuleDef *load_module(JSContext *ctx, const char *url, void *opaque) {
    JSValue args[] = {JS_NewString(ctx, url), JS_NewObjectProto(ctx, JS_NULL)};
    JSValue code = JS_Call(ctx, hooks.load, JS_UNDEFINED, 2, args);
    JSValue compiled = JS_IsException(code) ? code : compile_module(ctx, args[0], code);
    JSModuleDef *module = JS_IsException(compiled) ? NULL : JS_VALUE_GET_PTR(compiled);
    if (module)
        module->meta_obj = JS_DupValue(ctx, args[1]);
    JS_FreeValue(ctx, compiled);
    JS_FreeValue(ctx, code);
    JS_FreeValue(ctx, args[0]);
    JS_FreeValue(ctx, args[1]);
    return module;
}

static void forget_resolution(JSContext *ctx) {
    struct list_head *link;
    list_for_each(link, &ctx->loaded_modules) list_entry(link, JSModuleDef, link)->resolved = FALSE;
}

// Starts a module at once, and returns the promise of its end with its namespace.
NATIVE(startModule) {
    const char *url = JS_ToCString(ctx, argv[0]);
    JSModuleDef *module = url ? js_host_resolve_imported_module(ctx, url, url) : NULL;
    JS_FreeCString(ctx, url);
    if (!module || js_resolve_module(ctx, module) < 0)
        return JS_EXCEPTION;
    JSValue promise = JS_EvalFunction(ctx, JS_NewModuleValue(ctx, module));
    JSValue namespace = JS_IsException(promise) ? promise : JS_GetModuleNamespace(ctx, module);
    JSValue started = JS_IsException(namespace) ? namespace : pair(ctx, promise, namespace);
    JS_FreeValue(ctx, promise);
    JS_FreeValue(ctx, namespace);
    return started;
}

static void track_rejection(JSContext *ctx, JSValueConst promise, JSValueConst reason, BOOL handled, void *opaque) {
    // With the stack used up, the call would fail and the rejection be lost.
    uintptr_t limit = ctx->rt->stack_limit;
    ctx->rt->stack_limit = 0;
    JSValueConst args[] = {promise, reason, JS_NewBool(ctx, handled)};
    JS_FreeValue(ctx, JS_Call(ctx, hooks.rejection, JS_UNDEFINED, countof(args), args));
    ctx->rt->stack_limit = limit;
}

static JSValue call_job(JSContext *ctx, int argc, JSValueConst *argv) {
    return JS_Call(ctx, argv[0], JS_UNDEFINED, 0, NULL);
}

NATIVE(enqueueJob) {
    JS_EnqueueJob(ctx, call_job, 1, argv);
    return JS_UNDEFINED;
}

NATIVE(runJobs) {
    JSContext *realm;
    int ran;
    while ((ran = JS_ExecutePendingJob(ctx->rt, &realm)) > 0) {}
    return ran < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}
