// The guest's entry. QuickJS and our additions are one translation unit, because they reach into its internals.

#include <limits.h>
#include <wasi/api.h>

// A reference count this high marks an object of the snapshot, and is left alone.
#define PERMANENT (1 << 28)
#define RETAIN(header) ((header)->ref_count < PERMANENT ? (header)->ref_count++ : 0)
#define RELEASE(header) ((header)->ref_count < PERMANENT && --(header)->ref_count <= 0)

#include "quickjs.c"
#include "tryout.h"

// A function of the glue's `sys` object; glue/sys.js declares their types.
#define NATIVE(name) static JSValue sys_##name(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv)

#include "host.h"
#include "heap.h"
#include "text.h"
#include "stack.h"
#include "errors.h"
#include "numbers.h"
#include "sort.h"
#include "values.h"
#include "files.h"
#include "process.h"
#include "program.h"

// Room below the engine's stack limit, for the C functions that do not check it.
#define STACK_MARGIN (128 * 1024)
// How much a run allocates before its first search for cycles.
#define FIRST_COLLECTION (4 * 1024 * 1024)

#define EXPORT(name, arity) JS_CFUNC_DEF(#name, arity, sys_##name)

static const JSCFunctionListEntry natives[] = {
    EXPORT(beginReport, 0), EXPORT(captureStackTrace, 2), EXPORT(checkModule, 2), EXPORT(classOf, 1),
    EXPORT(close, 1), EXPORT(collate, 2), EXPORT(decode, 1), EXPORT(encode, 1), EXPORT(enqueueJob, 1),
    EXPORT(environment, 0), EXPORT(evaluateScript, 3), EXPORT(exit, 1), EXPORT(framesOf, 1),
    EXPORT(iteratorDetails, 1), EXPORT(lacks, 1), EXPORT(list, 1), EXPORT(markInexact, 1), EXPORT(memory, 0),
    EXPORT(mkdir, 1), EXPORT(namedKeys, 2), EXPORT(now, 0), EXPORT(onTerminal, 0), EXPORT(open, 5),
    EXPORT(printer, 4), EXPORT(promiseDetails, 1), EXPORT(proxyDetails, 1), EXPORT(read, 3), EXPORT(readAll, 2),
    EXPORT(rename, 2), EXPORT(rmdir, 1), EXPORT(runJobs, 0), EXPORT(setHooks, 1), EXPORT(setIndented, 1),
    EXPORT(startModule, 1), EXPORT(stat, 1), EXPORT(thrownAt, 1), EXPORT(truncate, 2), EXPORT(unlink, 1),
    EXPORT(wait, 2), EXPORT(write, 3),
};

static JSContext *context;

static int explain_failure(JSContext *ctx) {
    JSValue error = JS_GetException(ctx);
    const char *text = JS_ToCString(ctx, JS_IsError(ctx, error) ? JS_GetProperty(ctx, error, JS_ATOM_stack) : error);
    if (text)
        put_bytes(2, text, strlen(text));
    put_bytes(2, "\n", 1);
    flush_all();
    return 1;
}

static JSValue evaluate_glue(JSContext *ctx) {
    JSValue for_reading[] = {JS_NewString(ctx, "/" GLUE_PATH), JS_TRUE, JS_FALSE, JS_FALSE, JS_FALSE};
    JSValue fd = sys_open(ctx, JS_UNDEFINED, countof(for_reading), for_reading);
    JSValue code = sys_readAll(ctx, JS_UNDEFINED, 2, (JSValue[]){fd, JS_TRUE});
    sys_close(ctx, JS_UNDEFINED, 1, &fd);
    if (!JS_IsString(code))
        return JS_ThrowTypeError(ctx, "cannot read /" GLUE_PATH);
    size_t length;
    const char *text = JS_ToCStringLen(ctx, &length, code);
    JS_SetStripInfo(ctx->rt, JS_STRIP_DEBUG);
    JSValue compiled = JS_Eval(ctx, text, length, "node:internal", JS_EVAL_FLAG_COMPILE_ONLY);
    JS_SetStripInfo(ctx->rt, 0);
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, code);
    return JS_IsException(compiled) ? compiled : JS_EvalFunction(ctx, compiled);
}

// QuickJS makes most built-in functions on first use, which would be in every run.
static void instantiate_builtins(JSContext *ctx) {
    struct list_head *link;
    list_for_each(link, &ctx->rt->gc_obj_list) {
        JSObject *object = (JSObject *)list_entry(link, JSGCObjectHeader, link);
        for (int i = 0; object->header.gc_obj_type == JS_GC_OBJ_TYPE_JS_OBJECT && i < object->shape->prop_count; i++) {
            JSShapeProperty *shape = &get_shape_prop(object->shape)[i];
            if ((shape->flags & JS_PROP_TMASK) == JS_PROP_AUTOINIT && js_autoinit_get_id(&object->prop[i]) == JS_AUTOINIT_ID_PROP)
                JS_AutoInitProperty(ctx, object, shape->atom, &object->prop[i], shape);
        }
    }
}

// Keeps runs from writing to the snapshot, where every page written is a page copied.
static void seal(JSRuntime *rt) {
    JS_RunGC(rt);

    // The collector walks its list and writes to all on it, so the snapshot's objects leave it for good.
    struct list_head *link, *next;
    list_for_each_safe(link, next, &rt->gc_obj_list) {
        list_entry(link, JSGCObjectHeader, link)->ref_count = 2 * PERMANENT;
        init_list_head(link);
    }
    init_list_head(&rt->gc_obj_list);

    for (permanent_atoms = rt->atom_size; atom_is_free(rt->atom_array[permanent_atoms - 1]);)
        permanent_atoms--;
    for (uint32_t i = 1; i < rt->atom_size; i++) {
        if (i >= permanent_atoms)
            rt->atom_array[i] = atom_set_free(i + 1 < rt->atom_size ? i + 1 : 0);
        else if (!atom_is_free(rt->atom_array[i]))
            rt->atom_array[i]->header.ref_count = 2 * PERMANENT;
    }
    rt->atom_free_index = permanent_atoms < rt->atom_size ? permanent_atoms : 0;

    rt->malloc_gc_threshold = rt->malloc_state.malloc_size + FIRST_COLLECTION;
    heap_seal();
}

TRYOUT_EXPORT(tryout_warm) int tryout_warm(void) {
    static const JSMallocFunctions allocator = {heap_alloc, heap_free, heap_resize, heap_size};
    permanent_atoms = JS_ATOM_END;
    JSRuntime *rt = JS_NewRuntime2(&allocator, NULL);
    // The stack lies first in memory, so its top is its size.
    JS_SetMaxStackSize(rt, rt->stack_top - STACK_MARGIN);
    JS_SetModuleLoaderFunc(rt, resolve_module, load_module, NULL);
    JS_SetHostPromiseRejectionTracker(rt, track_rejection, NULL);
    JSContext *ctx = context = JS_NewContext(rt);
    error_constructor = JS_GetProperty(ctx, ctx->global_obj, JS_ATOM_Error);

    JSValue sys = JS_NewObject(ctx);
    JS_SetPropertyFunctionList(ctx, sys, natives, countof(natives));
    JS_SetPropertyStr(ctx, sys, "workDir", JS_NewString(ctx, WORK_DIR));
    JS_SetPropertyStr(ctx, ctx->global_obj, "sys", sys);

    if (JS_IsException(evaluate_glue(ctx)))
        return explain_failure(ctx);
    instantiate_builtins(ctx);
    seal(rt);
    return 0;
}

TRYOUT_EXPORT(tryout_run) int tryout_run(void) {
    JSContext *ctx = context;
    started = monotonic();
    open_outputs();
    if (__wasi_random_get((uint8_t *)&ctx->random_state, sizeof ctx->random_state))
        abort();
    ctx->random_state |= 1;

    JSValue args = string_list(ctx, __wasi_args_sizes_get, __wasi_args_get);
    JSValue code = JS_Call(ctx, hooks.main, JS_UNDEFINED, 1, &args);
    if (JS_IsException(code))
        return explain_failure(ctx);
    flush_all();
    return integer(ctx, code) & 0xff;
}
